"""Splits a sentence into clauses, and reads what each one does."""

from dataclasses import dataclass
from functools import cached_property

from seamline.analysis.language.lexicon import Lexicon, Term
from seamline.analysis.language.tokens import Token
from seamline.analysis.language.values import TEMPORAL, Value

# Words of these classes may still say what a clause is about.
_SUBSTANTIAL = frozenset({"recipients", "replies", "approvals", "commands"})
_FUNCTION = frozenset({"function"})
_NEGATIVE = frozenset({"negations", "exclusions"})
_OPENS_CLAUSE = frozenset(
    {"subjects", "conditions", "negations", "exclusions", "restrictions", "fillers", "at_most", "at_least"}
)
NEGATING = _NEGATIVE | {"preserving"}
CONDITIONAL = frozenset({"conditions", "approvals"})
RESTRAINING = NEGATING | CONDITIONAL | {"restrictions"}
BOUNDS = {"at_most": -1, "before": -1, "at_least": 1, "after": 1}
# No clause that a person writes is longer, and a bound keeps the work on each one small.
_LONGEST = 60


@dataclass(eq=False)
class Clause:
    tokens: list[Token]
    lexicon: Lexicon
    # The word or mark that joins it to the clause before.
    joint: str
    # It gives a reason.
    aside: bool
    # The fillers before it, such as "please".
    opening: list[Token]

    @cached_property
    def words(self) -> str:
        """What the patterns are matched against. A label ends a line, so that `^` also matches after it."""
        return " ".join([token.word for token in self.tokens]).replace(": ", ":\n")

    @cached_property
    def classes(self) -> frozenset[str]:
        return frozenset().union(*[token.classes for token in self.opening + self.tokens])

    @cached_property
    def terms(self) -> list[Term]:
        return [token.term for token in self.tokens if token.term]

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset().union(*[term.keys for term in self.terms])

    @cached_property
    def values(self) -> list[Value]:
        return [token.value for token in self.tokens if token.value]

    def matches(self, kind: str) -> bool:
        return self.lexicon.find(kind, self.words) is not None

    @cached_property
    def verbs(self) -> list[Term]:
        """Known verbs where a verb can stand; many are nouns elsewhere."""
        found, in_noun_phrase = [], False
        for index, token in enumerate(self.tokens):
            last = self.lexicon.compounds and index == len(self.tokens) - 1
            if token.term and (last or not in_noun_phrase) and is_verb(token.term, self.lexicon):
                found.append(token.term)
            in_noun_phrase = bool(token.term or token.value) or "determiners" in token.classes
        return found

    @cached_property
    def imperative(self) -> bool:
        first, following = self.tokens[0], self.tokens[1:2]
        if (self.verbs and first.term is self.verbs[0]) or ("commands" in first.classes and following):
            return not self.narrative
        takes_object = any("determiners" in token.classes or token.shape == "code" for token in following)
        return takes_object and first.shape == "word" and bool(first.term or "vague" in first.classes)

    @cached_property
    def instructs(self) -> bool:
        """It asks for something to be done."""
        whole = " ".join([*(token.word for token in self.opening), self.words])
        return not self.aside and (self.imperative or self.lexicon.find("requests", whole) is not None)

    @cached_property
    def narrative(self) -> bool:
        """Its main part tells what happened; a verb in the past may also follow an imperative."""
        found = self.lexicon.find("narrative", self.words)
        return found is not None and (found[0] <= 1 or not self.verbs or self.tokens[0].term is not self.verbs[0])

    @cached_property
    def negators(self) -> list[int]:
        return [index for index, token in enumerate(self.tokens) if token.classes & _NEGATIVE]

    @cached_property
    def negative(self) -> bool:
        """It rules something out. A negation straight before an exclusion cancels it, as in "do not skip"."""
        tokens = self.tokens
        cancelled = any(
            "negations" in tokens[a].classes and "exclusions" in tokens[b].classes and b == a + 1
            for a, b in zip(self.negators, self.negators[1:], strict=False)
        )
        return bool(self.negators) and not cancelled

    def bound_of(self, index: int) -> Token | None:
        """The limit word that governs the value at `index`."""
        value = self.tokens[index].value
        kinds = set(BOUNDS) if value and value.kind in TEMPORAL | {"number"} else {"at_most", "at_least"}
        if value and value.kind == "period":
            kinds.remove("at_least")  # "Over the weekend" sets no floor.
        for token in reversed(self.tokens[max(0, index - 5) : index]):
            if token.classes & kinds:
                between = self.tokens[self.tokens.index(token) + 1 : index]
                if sum(bool(other.term) for other in between) <= (1 if token.classes & {"at_most", "at_least"} else 0):
                    return token
        following = self.tokens[index + 1 :]
        for offset, token in enumerate(following[:4]):
            # A limit word after its value ends the phrase, as in "3 nights at most".
            if token.classes & {"at_most", "at_least"} and not any(t.value or t.term for t in following[offset + 1 :]):
                return token
        return None

    def direction_of(self, index: int) -> int:
        """-1 if the value at `index` is a ceiling or a deadline, 1 if it is a floor, and otherwise 0."""
        bound = self.bound_of(index)
        if bound is None:
            return 0
        sign = next(sign for name, sign in BOUNDS.items() if name in bound.classes)
        return -sign if any(self.tokens[at].start < bound.start for at in self.negators) else sign


def is_verb(term: Term, lexicon: Lexicon) -> bool:
    return not term.groups.isdisjoint(lexicon.verbs)


def annotate(tokens: list[Token], lexicon: Lexicon) -> None:
    """Give each token its word classes and, if it has substance, its term."""
    words = [token.word for token in tokens]
    stems = [lexicon.stem(word) for word in words]
    index = 0
    while index < len(tokens):
        token = tokens[index]
        length, classes = lexicon.classes.at(words, index) or (0, frozenset())
        span, groups = lexicon.groups.at(stems, index) or (0, frozenset())
        if span > max(length, 1):
            length, classes = span, frozenset()
        token.classes = classes
        substantial = not classes or (classes <= _SUBSTANTIAL and bool(groups or length == 1))
        substantial |= length == 1 and bool(groups) and classes <= {"exclusions", "preserving"}
        if token.shape == "code" or (token.shape == "word" and substantial and len(token.word) > 1):
            token.term = lexicon.term(token.word, groups)
        for rest in tokens[index + 1 : index + length]:
            rest.classes = _FUNCTION
        index += max(length, 1)


def split_clauses(tokens: list[Token], lexicon: Lexicon) -> list[Clause]:
    clauses: list[Clause] = []
    current: list[Token] = []
    joint, aside = "", False

    def close() -> None:
        first = next((i for i, token in enumerate(current) if not _is_filler(current, i)), len(current))
        # A clause of fillers alone, such as "actually", still says something about its sentence.
        first = first if first < len(current) else 0
        if current:
            clauses.append(Clause(current[first:], lexicon, joint, aside, current[:first]))

    for index, token in enumerate(tokens):
        if _divides(tokens, index, len(current), lexicon):
            close()
            current, joint, aside = [], token.word, "reasons" in token.classes
        elif token.shape != "mark" or token.word == ":":
            current.append(token)
            if len(current) >= _LONGEST:
                close()
                current = []
    close()
    return clauses


def _is_filler(tokens: list[Token], index: int) -> bool:
    classes = tokens[index].classes
    return bool(classes & {"fillers", "conjunctions"})


def _divides(tokens: list[Token], index: int, length: int, lexicon: Lexicon) -> bool:
    token = tokens[index]
    following = tokens[index + 1] if index + 1 < len(tokens) else None
    if following is None:
        return token.shape == "mark"
    if token.word == ":":
        label = length <= 3 and not any("determiners" in t.classes for t in tokens[index - length : index])
        return not label and len(tokens) - index > 3
    if token.shape == "mark":
        # In "four a day, tops" the limit word belongs to what stands before the comma.
        limits = "at_most" in following.classes and all(t.shape == "mark" for t in tokens[index + 2 : index + 3])
        return token.word != "," or not (limits or "joiners" in following.classes)
    if "breaks" in token.classes:
        return True
    if "reasons" in token.classes:
        # Words such as "as" and "since" give a reason only when a clause follows.
        return "function" not in token.classes or "subjects" in following.classes or _has_subject(tokens, index)
    if "conjunctions" in token.classes:
        verb = "vague" in following.classes or (following.term is not None and is_verb(following.term, lexicon))
        takes_object = any("determiners" in t.classes or "speakers" in t.classes for t in tokens[index + 2 : index + 3])
        verb |= takes_object and following.shape == "word"
        return verb or bool(following.classes & _OPENS_CLAUSE) or _negated_soon(tokens, index)
    return False


def _has_subject(tokens: list[Token], index: int) -> bool:
    rest = tokens[index + 1 : index + 6]
    return len(rest) > 3 and "determiners" in rest[0].classes and rest[2].classes == _FUNCTION


def _negated_soon(tokens: list[Token], index: int) -> bool:
    return any("negations" in token.classes for token in tokens[index + 1 : index + 5])
