"""What contracts, declared attributes and payloads say must cross or may be dropped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Literal

from seamline.analysis.context.constraints import Constraints
from seamline.analysis.context.facts import Fact
from seamline.analysis.context.finding import SENDER_UNSEEN, shorten
from seamline.analysis.context.questions import find_question
from seamline.analysis.context.record import among
from seamline.analysis.context.sides import Sides
from seamline.analysis.language.spelling import plain
from seamline.analysis.results.context import ContextItem

_MOST_ROWS = 8


@dataclass(frozen=True, slots=True)
class Expectation:
    """Names an item by its `text`, or by `tool` and `field`; either of those two alone names all that it covers."""

    text: str | None = None
    # A name or a glob.
    tool: str | None = None
    # A key at any depth, or a dotted path.
    field: str | None = None
    kind: Literal["constraint", "question"] = "constraint"
    # A contract's applies only where the sender knew it. The others are the sender's own words.
    source: Literal["contract", "declared", "payload"] = "contract"


def covers(expectation: Expectation, item: ContextItem) -> bool:
    if expectation.text is not None:
        text, own = plain(expectation.text), plain(item.text)
        return bool(text and own) and (f" {text} " in f" {own} " or (item.kind != "fact" and f" {own} " in f" {text} "))
    if item.tool is None or not (item.tool == expectation.tool or fnmatchcase(item.tool, expectation.tool or "*")):
        return False
    path = ".".join(part for part in (expectation.field or "").split(".") if not part.isdigit())
    return not path or f".{path}." in f".{item.field}."


def named_facts(expectation: Expectation, facts: Sequence[tuple[Fact, ContextItem]], sides: Sides) -> None:
    """Make the facts that a contract names needed. Of a list's rows, one is enough."""
    fields: dict[str | None, list[tuple[Fact, ContextItem]]] = {}
    for fact, item in facts:
        if covers(expectation, item):
            fields.setdefault(item.field, []).append((fact, item))
    for rows in fields.values():
        arrived = [(fact, item) for fact, item in rows if fact.finding.arrived]
        for fact, item in (arrived or rows)[:_MOST_ROWS]:
            item.needed, item.source = True, expectation.source
            if fact.finding.missing:
                item.why = "The contract names it, and it is not in the receiver's input."
                # Without the sender's input, a result that was cut short cannot be told from a whole one.
                if not fact.is_code and isinstance(fact.leaf.value, str) and not sides.sender_complete:
                    item.fate, item.why = "unknown", "The sender's side is not on record in full."


def named_text(expectation: Expectation, constraints: Constraints) -> ContextItem | None:
    """The item for a text that must cross, or None if a contract names one that the sender did not know."""
    sides, text = constraints.sides, expectation.text or ""
    finding = find_question(text, sides) if expectation.kind == "question" else constraints.find_stated(text)
    if expectation.source == "contract":
        rules = [rule for rule in constraints.all if f" {plain(text)} " in f" {plain(rule.sentence.text)} "]
        if rules and all(map(constraints.is_withdrawn, rules)):
            return None
        if not _sender_knew(text, constraints):
            if sides.sender_complete:
                return None
            finding = (
                finding
                if finding.arrived
                else replace(SENDER_UNSEEN, why="The sender's input is not on record in full.")
            )
    return ContextItem(
        expectation.kind,
        shorten(text),
        finding.fate,
        needed=True,
        why=finding.why,
        received=finding.received,
        span_id=sides.span_id,
        source=expectation.source,
        doubtful=finding.doubtful,
        suspected=expectation.kind == "constraint" and finding.fate == "unknown" and finding.mention is not None,
    )


def _sender_knew(text: str, constraints: Constraints) -> bool:
    sides = constraints.sides
    words = f" {plain(text)} "
    said = [sides.parting_words, *(str(result.value) for result in sides.results[-24:])]
    said += [turn.text for turn in constraints.requests.turns]
    if sides.known.holds(text) or any(words in f" {plain(each)} " for each in said):
        return True
    clauses = [clause for sentence in sides.vocabulary.read(text[:1000]) for clause in sentence.clauses]
    # The user may have put the same rule in other words.
    return bool(clauses) and all(
        any(
            known.clause.negative == clause.negative
            and len(among(clause.terms, known.clause.keys)) == len(clause.terms)
            and all(any(value.same(other) for other in known.clause.values) for value in clause.values)
            and bool(clause.terms or clause.values)
            and not constraints.is_withdrawn(known)
            for known in constraints.all
        )
        for clause in clauses
    )
