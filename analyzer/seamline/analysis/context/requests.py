"""Reads a conversation into the things that the user asked for, and the rules that they set."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from seamline.analysis.context.record import TextCache
from seamline.analysis.dialects.messages import Message
from seamline.analysis.language.clauses import Clause
from seamline.analysis.language.lexicon import Term
from seamline.analysis.language.sentences import Directive, Sentence
from seamline.analysis.language.values import Value
from seamline.analysis.language.vocabulary import Vocabulary

# The middle of a long message is pasted material, whose "must" is not the user's.
_HEAD, _TAIL = 1500, 800
_FENCED = r'```.*?(?:```|\Z)|""".*?"""|^>[^\n]*'
_QUOTED = r'["“«][^"”»\n]{0,20} [^"”»\n]{12,400}["”»]|^["“«][^"”»]{30,1500}["”»]$'
_LOG_LINE = (
    r"^[ \t]*(?:\[[A-Z\d][^\]\n]{1,40}\]|\d{4}[-/]\d\d[-/]\d\d[ T]\d|\d\d:\d\d:\d\d|[{]\"|\w*(?:Error|Exception):"
    r"|(?:ERROR|WARN|WARNING|INFO|DEBUG|FATAL|ALERT|FIRING|FAIL|FAILED|error|warning)[ ]?[:\[]"
    r"|(?:ERROR|WARN|INFO|DEBUG|FATAL) )[^\n]*"
)
_UNLISTED_LINE = r"(?:\n(?![-*•]|\d+[.)] )[^\n]+)"
# A block of lines right under a question is what it asks about, unless it is a list.
_ASKED_ABOUT = rf"(?<=\?){_UNLISTED_LINE}{{3,}}"
_MAIL = r"^(?:From|Subject): .*"
# Any other such block may be pasted too, so nothing in it is firm.
_BLOCK = re.compile(f"{_UNLISTED_LINE}{{4,}}")
_PASTED = re.compile(f"{_FENCED}|{_ASKED_ABOUT}|{_MAIL}|{_QUOTED}|{_LOG_LINE}", re.S | re.M)


@dataclass(eq=False)
class UserTurn:
    text: str
    span_id: str
    # Without what was pasted into it.
    sentences: list[Sentence]
    # The assistant's reply that it answers.
    reply: str = ""
    # The framework put it in the place of earlier turns.
    is_summary: bool = False

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset().union(*(sentence.keys for sentence in self.sentences))


@dataclass(eq=False)
class Ask:
    """One thing that was asked for."""

    sentence: Sentence
    clause: Clause
    turn: UserTurn
    # The words of the request, and of what was told along with it.
    terms: list[Term] = field(default_factory=list)


@dataclass(eq=False)
class Constraint:
    sentence: Sentence
    clause: Clause
    directive: Directive
    # None if the sender, a contract or a declaration states it.
    turn: UserTurn | None = None
    # What it was said of; None if it was said on its own, and so holds for whatever follows.
    ask: Ask | None = None
    # It is plainly a rule, and no part of a story or a reason.
    firm: bool = True

    @cached_property
    def awaits_approval(self) -> bool:
        """Someone must agree first: "ask me", or "let me see it before"."""
        classes = self.clause.classes
        if self.directive.ban:
            return "approvals" in classes and ("conditions" in classes or len(self.clause.terms) > 1)
        return "approvals" in classes or (
            "conditions" in classes and ("speakers" in classes or self.clause.matches("holds"))
        )

    @cached_property
    def bans(self) -> bool:
        """In "do not skip it" two negatives make a demand, where "do not remove it" bans a deed."""
        clause = self.clause
        return self.directive.ban and (
            clause.negative or not clause.negators or bool(clause.tokens[clause.negators[1]].term)
        )

    @cached_property
    def bounds(self) -> frozenset[str]:
        """The classes of the limit words that govern its values."""
        found = (self.clause.bound_of(at) for at, token in enumerate(self.clause.tokens) if token.value)
        return frozenset().union(*(bound.classes for bound in found if bound))

    @cached_property
    def values(self) -> list[Value]:
        return [token.value for token in self.directive.scope if token.value]

    @cached_property
    def is_explicit(self) -> bool:
        """It is an order, or is worded as only rules are."""
        return self.clause.imperative or not self.directive.soft

    @cached_property
    def has_only_labels(self) -> bool:
        """The number in "class 3 must not get nuts" only says who is meant."""
        numbered = [token.value for name, token in pairwise(self.clause.tokens) if name.term and token.value]
        return self.bans and not self.bounds and all(v.kind == "number" and v in numbered for v in self.values)

    @cached_property
    def terms(self) -> list[Term]:
        return self.directive.terms or self.clause.terms

    @cached_property
    def verbs(self) -> list[Term]:
        """What follows "do not" is a verb, whether or not the vocabulary has it."""
        tokens = self.clause.tokens[:3] if self.directive.ban and not self.directive.soft else []
        banned = [tokens[at].term for at in range(1, len(tokens)) if "negations" in tokens[at - 1].classes]
        return [term for term in self.terms if term in banned or term in self.clause.verbs]

    @cached_property
    def nouns(self) -> list[Term]:
        return [term for term in self.terms if term not in self.verbs]

    @cached_property
    def names(self) -> list[Term]:
        """Its terms that have a capital in the middle of the sentence."""
        return [t.term for t in self.clause.tokens if t.term and t.start and self.sentence.text[t.start].isupper()]

    def opposed(self, vocabulary: Vocabulary) -> frozenset[str]:
        """The keys of what the vocabulary opposes to its subject, as "window" is to "aisle"."""
        groups = (group for term in self.terms for group in term.groups)
        return frozenset(f"={other}" for group in groups for other in vocabulary.alternatives.get(group, ()))


@dataclass
class Requests:
    turns: list[UserTurn] = field(default_factory=list)
    asks: list[Ask] = field(default_factory=list)
    constraints: list[Constraint] = field(default_factory=list)

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset().union(*(turn.keys for turn in self.turns))

    @cached_property
    def values(self) -> set[Value]:
        return {token.value for turn in self.turns for s in turn.sentences for token in s.tokens if token.value}


def own_words(text: str) -> str:
    if len(text) > _HEAD + _TAIL:
        text = text[:_HEAD].rpartition(". ")[0] + ".\n" + text[-_TAIL:].partition(". ")[2]
    return _PASTED.sub(" ", text)


def read_requests(conversation: Iterable[tuple[Message, str]], texts: TextCache) -> Requests:
    requests, reply = Requests(), ""
    for message, span_id in conversation:
        if message.role == "user":
            sentences = texts.sentences(own_words(message.text))
            if summary := texts.vocabulary.is_summary(message.text):
                # It tells what went on, so only what is firmly worded as a rule is one.
                sentences = [s for s in sentences if not all(rule.soft for rule in s.directives.values())]
            requests.turns.append(UserTurn(message.text, span_id, sentences, reply, summary))
            _read_turn(requests, requests.turns[-1])
        reply = message.text[-_TAIL:] if message.role == "assistant" else ""
    return requests


def _read_turn(requests: Requests, turn: UserTurn) -> None:
    asks: list[Ask] = []
    rules: list[Constraint] = []
    told: list[Term] = []
    # Where no wording of a request is known, the first sentence of a conversation is taken for it.
    implied = len(requests.turns) == 1 and not any(sentence.instructs for sentence in turn.sentences)
    after_rule, block = False, "".join(_BLOCK.findall(turn.text[:_HEAD]))
    for position, sentence in enumerate(turn.sentences):
        for clause in sentence.clauses:
            directive = sentence.directives.get(clause)
            # In "archive all but these" one clause both asks and rules.
            if not directive or (directive.soft and directive.scope[0] is not clause.tokens[0]):
                if _opens_request(clause, sentence, bool(asks)):
                    asks.append(Ask(sentence, clause, turn, [] if asks else told))
                (asks[-1].terms if asks else told).extend(clause.terms)
            if directive and (clause.terms or clause.values or {"conditions", "speakers"} <= clause.classes):
                rule = Constraint(sentence, clause, directive, turn, asks[-1] if asks else None)
                explains = after_rule and (not _is_listed(clause) or "speakers" in clause.tokens[0].classes)
                rule.firm = (
                    _is_firm(rule, bool(asks or (implied and position)), explains) and sentence.text not in block
                )
                rules.append(rule)
            after_rule = bool(rules) and rules[-1].sentence is sentence
    # A rule goes with the request after it, or in a turn of its own with the work asked for in the turn before.
    before = [ask for ask in requests.asks[-1:] if ask.turn in requests.turns[-2:] and not ask.sentence.inquires]
    for rule in rules:
        rule.ask = rule.ask or next(iter(asks + before), None)
    requests.asks += asks
    requests.constraints += rules


def _opens_request(clause: Clause, sentence: Sentence, follows_one: bool) -> bool:
    """After a request, "and send it" goes on with that one, and "also, the lamp is broken" begins another."""
    if not clause.terms or (follows_one and "shifts" in clause.classes):
        return bool(clause.terms)
    goes_on = follows_one and clause.terms == clause.verbs
    tells = clause.matches("narrative") and not (clause.verbs or clause.matches("requests"))
    return sentence.inquires or (clause.instructs and not (tells or goes_on))


def _is_listed(clause: Clause) -> bool:
    return clause.joint == "and" or any("conjunctions" in token.classes for token in clause.opening)


def _is_firm(rule: Constraint, after_request: bool, explains: bool) -> bool:
    """People tell what happened, then ask, then set their terms and give reasons. Only the terms are rules."""
    clause, soft, opening = rule.clause, rule.directive.soft, rule.clause.tokens[0].classes
    statement = bool(opening & {"subjects", "determiners"})
    exacting = rule.bounds or rule.awaits_approval or "restrictions" in opening
    if ((clause.instructs or "exclusions" in opening) and (after_request or not statement)) or (exacting and not soft):
        return True
    if after_request:
        personal = soft and "speakers" in opening
        return not statement or not ((personal and explains) if rule.bounds else (personal or explains))
    # In "orders over 50 get a discount" the bound only says which ones are meant.
    goes_on = any("vague" in token.classes or token.term in clause.verbs for token in clause.tokens[-3:])
    limits = bool(rule.bounds & {"at_most", "at_least"}) and "subjects" not in opening and (rule.bans or not goes_on)
    return limits or (rule.bans and not soft and len(clause.terms) > 1)


def stated_constraints(text: str, texts: TextCache) -> Iterator[Constraint]:
    """A text that is known to be a rule, clause by clause, whether or not it is worded as one."""
    for sentence in texts.sentences(text[: _HEAD + _TAIL]):
        for clause in sentence.directives or sentence.clauses:
            if clause.terms or clause.values:
                directive = sentence.directives.get(clause) or Directive(clause.tokens, clause.negative, soft=False)
                yield Constraint(sentence, clause, directive)


def senders_constraints(text: str, texts: TextCache) -> list[Constraint]:
    """Rules that the sender stated as it handed off. What it says to or of a person is talk, not a rule."""
    return [
        Constraint(sentence, clause, directive)
        for sentence in texts.sentences(own_words(text))
        for clause, directive in sentence.directives.items()
        if not directive.soft and "speakers" not in sentence.classes and clause.terms
    ]
