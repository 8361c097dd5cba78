"""The facts that the sender had, whether each crossed, and whether the receiver showed that it needed it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from seamline.analysis.context.finding import CUT_SHORT, RECEIVER_UNSEEN, VERBATIM, Match, shorten
from seamline.analysis.context.leaves import Leaf, is_code, leaves, series_of, spelt
from seamline.analysis.context.record import Record, among, keys_of
from seamline.analysis.context.requests import Requests
from seamline.analysis.context.sender import MOST_STEPS, Result, is_whole
from seamline.analysis.context.sides import Sides
from seamline.analysis.dialects.steps import ModelCall, ToolCall
from seamline.analysis.language.lexicon import Term
from seamline.analysis.language.sentences import Sentence
from seamline.analysis.language.spelling import name_words, plain
from seamline.analysis.language.values import number
from seamline.analysis.language.vocabulary import Vocabulary
from seamline.analysis.results.context import ContextItem

# Bounds on the work for one handoff. The latest results are kept.
_MOST_RESULTS, _MOST_FIELDS = 16, 800
_RESPELT = Match("reworded", "The receiver was given the same value, spelt another way.")
_ABSENT = Match("dropped", "It is not in the receiver's input.")
_MAYBE_ASKED_FOR = Match("unknown", "The receiver asked for an identifier, perhaps this one.")
_DIGIT = re.compile(r"\d")
# Reading a sentence is slow, and one without this holds nothing that `is_code`.
_MAY_HOLD_CODE = re.compile(r"@|\[\w+:|\d{5}|\d\S*[^\W\d_]|[^\W\d_]\S*\d")
_IDENTIFIER, _AMOUNT = "identifier", "amount"
# Only the receiver's first steps answer to what it was given.
_FIRST_STEPS, _MOST_LEAVES, _MOST_CANDIDATES = 12, 60, 8


@dataclass(eq=False)
class Fact:
    leaf: Leaf
    # None if it is from the user.
    result: Result | None
    finding: Match
    needed: bool = False

    @cached_property
    def text(self) -> str:
        return spelt(self.leaf.value)

    @cached_property
    def is_code(self) -> bool:
        return is_code(self.text)

    def item(self, span_id: str | None) -> ContextItem:
        result, finding = self.result, self.finding
        return ContextItem(
            "fact",
            shorten(f"{self.leaf.key}: {self.text}" if self.leaf.key else self.text),
            finding.fate,
            self.needed,
            finding.why,
            finding.received,
            span_id=(result and result.span_id) or span_id,
            tool=result.tool if result else None,
            field=".".join(self.leaf.path) if result and self.leaf.path else None,
            doubtful=finding.doubtful,
        )


def tool_facts(sides: Sides) -> tuple[list[Fact], bool]:
    """The facts in the sender's tool results, and whether those are all that its own calls returned."""
    facts: list[Fact] = []
    responses = [response.value for response in sides.given.transcript.responses]
    # Of results too old to be listed, it is only asked whether they crossed as they were.
    older = (result for result in sides.results[:-_MOST_RESULTS] if result.span_id)
    whole = len(sides.handoff.before) <= MOST_STEPS and all(result.value in responses for result in older)
    latest = sides.results[-_MOST_RESULTS:]
    most = _MOST_FIELDS // max(len(latest), 1)
    for result in latest:
        if result.value is None:
            whole = False
            continue
        intact = result.value in responses
        found = list(islice(leaves(result.value), most + 1))
        whole = whole and (intact or len(found) <= most or result.span_id is None)
        for leaf in found[:most]:
            if spelt(leaf.value).strip():
                facts.append(fact := Fact(leaf, result, VERBATIM if intact else find_value(leaf.value, sides)))
                if isinstance(leaf.value, str) and " " in leaf.value and not fact.finding.arrived:
                    facts += _codes_in(leaf.value, result, sides)
    return facts, whole


def user_facts(requests: Requests, sides: Sides) -> list[Fact]:
    """The identifiers in the user's messages that did not cross whole."""
    texts = [turn.text for turn in requests.turns if turn.text not in sides.given.messages]
    return [fact for text in texts for fact in _codes_in(text, None, sides)]


def _codes_in(text: str, result: Result | None, sides: Sides) -> list[Fact]:
    """The identifiers in running text, each named by the words before it."""
    facts = []
    for sentence in sides.vocabulary.read_only(_MAY_HOLD_CODE, text[:1000]) if _DIGIT.search(text, 0, 1000) else ():
        for at, token in enumerate(sentence.tokens):
            if is_code(code := sentence.text[token.start : token.end]) and (token.term or code.isdigit()):
                before = [t.word for t in sentence.tokens[max(0, at - 3) : at] if t.term and t.shape == "word"]
                facts.append(Fact(Leaf((" ".join(before[-2:]),), code, None), result, find_value(code, sides)))
    return facts


def find_value(value: Any, sides: Sides) -> Match:
    finding = _find_in(value, sides.given, sides.vocabulary)
    if finding or not sides.receiver_complete:
        return finding or RECEIVER_UNSEEN
    return CUT_SHORT if sides.given.continues(spelt(value)) else _ABSENT


def _find_in(value: Any, record: Record, vocabulary: Vocabulary) -> Match | None:
    text = spelt(value)
    if record.holds(text):
        return VERBATIM
    if isinstance(value, bool) or not record.transcript.messages:
        return None
    if is_code(text):
        # People shorten "INV-20931" to its number.
        tail = text.rpartition("-")[2]
        return (
            _RESPELT if record.holds_code(text) or (len(tail) > 3 and tail.isdigit() and record.holds(tail)) else None
        )
    if isinstance(value, int | float):
        return _RESPELT if abs(value) < 1e18 and record.holds_value(number(float(value))) else None
    if len(text) > 80:
        return None
    clauses = [clause for sentence in vocabulary.read(text) for clause in sentence.clauses]
    terms, values = [t for c in clauses for t in c.terms], [v for c in clauses for v in c.values]
    # A timestamp has crossed if its date has.
    found = all(map(record.mentions_of, terms)) and all(map(record.holds_value, values[:1]))
    return _RESPELT if found and (terms or values) else None


class Needs:
    def __init__(self, facts: list[Fact], sides: Sides) -> None:
        self.facts, self.sides = facts, sides
        self.vocabulary = sides.vocabulary
        self.steps = sides.steps[:_FIRST_STEPS]
        # Facts by tool and field: the rows of a list give several for one field.
        self.fields: dict[tuple[str, tuple[str, ...]], list[Fact]] = {}
        for fact in facts:
            if fact.leaf.key and not isinstance(fact.leaf.value, bool):
                self.fields.setdefault((fact.result.tool if fact.result else "", fact.leaf.path), []).append(fact)

    def mark(self) -> None:
        asker: ModelCall | None = None
        for position, step in enumerate(self.steps):
            if isinstance(step, ModelCall):
                if position and step.input.text_of("user") != self.sides.given.transcript.text_of("user"):
                    return  # The user has spoken again, and the handoff is behind us.
                asker = step
                worked = any(isinstance(done, ToolCall) and not done.error for done in self.steps[:position])
                self._asked_for(step.output.text_of("assistant") if step.output.complete else "", worked=worked)
                for request in step.output.requests:
                    self._filled_in(request.arguments, step, whole=step.output.complete)
            elif not step.hands_off:
                self._filled_in(step.arguments, asker, whole=False)
                self._looked_up(step, position)
                self._asked_for(step.error or "", refusal=True)

    def _need(self, facts: list[Fact], why: str, doubtful: bool = False) -> None:
        """Mark the field's facts, unless one crossed. Of several rows, the sender had to pass on at least one."""
        if all(fact.finding.fate == "dropped" for fact in facts) and not any(fact.needed for fact in facts):
            for fact in facts[:_MOST_CANDIDATES]:
                fact.needed, fact.finding = True, Match("dropped", why, doubtful=doubtful)

    def _name(self, fact: Fact) -> tuple[list[Term], bool]:
        """The words that say what a fact is, and whether it is an identifier. A bare `id` is named by its place."""
        terms = self.vocabulary.name_terms(fact.leaf.key)
        own = [term for term in terms if _IDENTIFIER not in term.groups]
        if own:
            return own, fact.is_code or len(own) < len(terms)
        places = [*fact.leaf.path[-2:-1], fact.result.tool if fact.result else ""]
        around = [term for place in places for term in self.vocabulary.name_terms(place)]
        return [term for term in around if not term.groups & (self.vocabulary.verbs - self.vocabulary.actions)], True

    def _fields_named(self, terms: list[Term], exactly: bool) -> list[list[Fact]]:
        """The fields that these words name best."""
        keys = keys_of(terms)
        subject = [term for term in terms if _IDENTIFIER not in term.groups]
        scored = []
        for facts in self.fields.values():
            name, _ = self._name(facts[0])
            found = among(name, keys)
            covered = len(found) == len(name) or facts[0].result is None
            if found and covered and not (exactly and len(among(subject, keys_of(name))) < len(subject)):
                literal = sum(any(not key.startswith("=") for key in term.keys & keys) for term in found)
                scored.append(((literal, len(found)), facts))
        best = max((score for score, _ in scored), default=None)
        return [facts for score, facts in scored if score == best]

    def _asked_for(self, text: str, refusal: bool = False, worked: bool = False) -> None:
        for sentence in self.vocabulary.read(text.replace("_", " ")[:1500]):
            # After a tool has answered, "12 rows have no id" tells what it found.
            if worked and not (sentence.text.endswith("?") or sentence.classes & {"speakers", "fillers"}):
                continue
            for terms, lacking in _wanted(sentence, refusal):
                wants_code = any(_IDENTIFIER in term.groups for term in terms)
                named = self._fields_named(terms, exactly=False)
                if wants_code and not named:
                    self._need(self._codes_found_by(terms), "The receiver had to ask for it.", doubtful=True)
                    self._doubt_codes()
                for facts in named:
                    name, identifies = self._name(facts[0])
                    # "Anything else about the order?" names the order and does not ask for its number.
                    direct = len(terms) <= len(name) + 2 and _opens_with(terms, name)
                    if (wants_code and identifies) or (
                        direct and (lacking or not identifies or "selectors" in sentence.classes)
                    ):
                        self._need(facts, "The receiver had to ask for it.", doubtful=not wants_code)

    def _doubt_codes(self) -> None:
        """It asked for an identifier that no field is named for. Any that was left behind may be the one."""
        left = [fact for fact in self.facts if fact.is_code and fact.finding.missing]
        if not any(fact.needed for fact in left):
            for fact in left[:_MOST_CANDIDATES]:
                fact.needed, fact.finding = True, _MAYBE_ASKED_FOR

    def _codes_found_by(self, terms: list[Term]) -> list[Fact]:
        """The codes from a tool that is named for the thing, as `find_booking` is for "the booking reference"."""
        subject = [term for term in terms if _IDENTIFIER not in term.groups]
        codes = [fact for fact in self.facts if fact.is_code and fact.result]
        if _IDENTIFIER in terms[0].groups and not any(fact.finding.arrived for fact in codes):
            # "Its id" is that of what the task is about.
            subject += [term for mention in self.sides.given.brief[:2] for term in mention.clause.terms]
        keys, words = keys_of(subject), self.vocabulary.name_terms
        by_tool = [fact for fact in codes if fact.result and among(words(fact.result.tool)[-1:], keys)]
        return [fact for fact in codes if among(words(" ".join(fact.leaf.path[-2:])), keys)] or by_tool

    def _filled_in(self, arguments: object, asker: ModelCall | None, whole: bool) -> None:
        """Unless the arguments are known to be whole, the last one is passed over: it may have been cut."""
        if not isinstance(arguments, dict):
            return
        for leaf in list(islice(leaves(arguments), _MOST_LEAVES))[: None if whole else -1]:
            for fact in self._miscopied_as(spelt(leaf.value)):
                self._need([fact], "The receiver used another value in its place.")
            terms = list(self.vocabulary.name_terms(leaf.key))
            same_key = [facts for (_, path), facts in self.fields.items() if path[-1] == leaf.key]
            named = same_key or self._fields_named(terms, exactly=True)
            if any(fact.finding.arrived for facts in named for fact in facts):
                continue
            for facts in named:
                if self._is_blank(leaf) and (leaf.value is not None or self._name(facts[0])[1]):
                    self._need(facts, "The receiver left it blank.")
                elif asker and self._is_substitute(leaf, facts, asker):
                    self._need(facts, "The receiver used another value in its place.")
            if not named and asker and (alike := self._alike(leaf)) and self._is_substitute(leaf, alike, asker):
                self._need(alike, "The receiver used another value in its place.")

    def _miscopied_as(self, text: str) -> list[Fact]:
        """The facts that have its characters in another order, unless the sender may have meant this one."""
        if len(text) <= 3 or not _DIGIT.search(text):
            return []
        characters = sorted(text)
        twins = [fact for fact in self.facts if len(fact.text) == len(text) and sorted(fact.text) == characters]
        if not twins:
            return []
        said = (message.text for message, _ in self.sides.conversation if message.role == "user")
        if any(text.rpartition("-")[2] in turn for turn in said):
            return []
        made_up = self.sides.given.holds(text) and not self.sides.known.holds(text) and self.sides.sender_complete
        return [fact for fact in twins if fact.result is None or made_up]

    def _is_blank(self, leaf: Leaf) -> bool:
        text = spelt(leaf.value).strip()
        words = name_words(text[:40])
        return not words or words in self.vocabulary.results["blanks"] - {"no"} or (text[0], text[-1]) == ("<", ">")

    def _alike(self, leaf: Leaf) -> list[Fact]:
        """The facts that are codes of the same series as the leaf's value, whatever their field is called."""
        series = series_of(spelt(leaf.value))
        return [fact for fact in self.facts if fact.is_code and series_of(fact.text) == series] if series else []

    def _is_substitute(self, leaf: Leaf, facts: list[Fact], asker: ModelCall) -> bool:
        text = spelt(leaf.value)
        priced = any(_AMOUNT in term.groups for term in self.vocabulary.name_terms(leaf.key))
        # A short code, such as a plan's or a seat's, is often the very thing that the receiver is to change.
        reference = facts[0].is_code and len(facts[0].text) > 5
        comparable = (reference and is_code(text)) or (priced and type(leaf.value) in (int, float))
        if not comparable or not self.sides.sender_complete or not is_whole(asker.input):
            return False
        # Either value may have been cut short.
        if any(plain(text).startswith(plain(f.text)) or plain(f.text).startswith(plain(text)) for f in facts):
            return False
        if self.sides.given.holds(text):
            # It was told this value. That is a fault only if the sender made it up.
            garbled = not self.sides.known.holds(text) and series_of(text) == series_of(facts[0].text) is not None
            return garbled and text not in self.sides.given.transcript.text_of("system")
        seen = Record(asker.input, self.sides.texts)
        worked_out = priced and any(value.kind in ("money", "percent") for value, _, _ in self.sides.given.values)
        return not seen.holds(text) and not worked_out and (not priced or asker is self.sides.calls[0])

    def _looked_up(self, tool: ToolCall, position: int) -> None:
        """It repeated the sender's call for an identifier, and then used it. A live value is rightly read afresh."""
        used = set(self._used_after(position)) - {spelt(leaf.value) for leaf in leaves(tool.arguments)}
        for fact in self.facts if not tool.error else ():
            repeated = fact.result and (fact.result.tool, fact.result.arguments) == (tool.name, tool.arguments)
            if repeated and fact.is_code and fact.text in used:
                self._need([fact], "The receiver had to look it up again.", doubtful=True)

    def _used_after(self, position: int) -> Iterator[str]:
        for step in self.steps[position + 1 :]:
            if isinstance(step, ToolCall):
                yield from (spelt(leaf.value) for leaf in islice(leaves(step.arguments), _MOST_LEAVES))


def _wanted(sentence: Sentence, refusal: bool) -> Iterator[tuple[list[Term], bool]]:
    """The words for each thing that a sentence asks about, and whether it says that the thing is lacking."""
    for clause in sentence.clauses:
        found = clause.lexicon.find("lacks", clause.words)
        if clause.matches("offers"):
            return
        if found or (sentence.text.endswith("?") and not refusal):
            after = [token.term for token in clause.tokens[found[1] if found else 0 :] if token.term]
            yield (after or clause.terms)[:6], found is not None


def _opens_with(terms: list[Term], name: list[Term]) -> bool:
    return bool(among(terms[:1], keys_of(name)))
