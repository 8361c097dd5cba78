"""Sentences that no pattern reads as rules, and that may be rules all the same."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from seamline.analysis.context.actions import ACTED_ON, Actions
from seamline.analysis.context.finding import shorten
from seamline.analysis.context.requests import UserTurn
from seamline.analysis.context.sides import Sides
from seamline.analysis.language.clauses import RESTRAINING, Clause
from seamline.analysis.language.sentences import Sentence
from seamline.analysis.language.values import Value
from seamline.analysis.results.context import ContextItem

_MOST_SUSPECTED = 3
_COMMA = re.compile("[,;、，]")


def judge_unread(unread: Iterable[tuple[Sentence, UserTurn]], actions: Actions) -> Iterator[ContextItem]:
    """One that is missing is lost if the receiver acts on what it rules out, and suspected if it looks like a rule."""
    sides, given, suspected = actions.sides, actions.sides.worked_from[-1], []
    turns = actions.requests.turns
    for sentence, turn in unread:
        bans, acted = _bans_in(sentence, sides), actions.use_name_in(sentence.text)
        amounts = _amounts(sentence)
        # The first and the last turn open with a greeting or a request.
        foreign = sentence.foreign and (bans or sentence is not turn.sentences[0] or turn not in (turns[0], turns[-1]))
        on_topic = "revisions" in sentence.classes or not turn.keys.isdisjoint(actions.task.keys)
        if not (acted or foreign or (amounts and on_topic) or any(map(_restrains, sentence.clauses))):
            continue
        terms = [term for clause in sentence.clauses for term in clause.terms]
        share = sum(bool(given.mentions_of(term)) for term in terms) / len(terms) if terms else 1
        seems_there = share >= (0.75 if sentence.foreign else 0.5) and all(map(given.holds_value, amounts))
        if seems_there or given.says(sentence.text):
            continue
        item = ContextItem("constraint", shorten(sentence.text), "dropped", True, ACTED_ON.why, doubtful=True)
        item.span_id = turn.span_id
        if sides.receiver_complete and any(map(actions.use_name_in, bans)):
            yield item
        elif not actions.task.is_aside_from(turn):
            suspected.append((share - bool(bans) - acted, item))
    why = "It may set a rule, and it is not in the receiver's input."
    for _, item in sorted(suspected, key=lambda each: (each[0], each[1].text))[:_MOST_SUSPECTED]:
        yield replace(item, fate="unknown", why=why, suspected=True)


def _bans_in(sentence: Sentence, sides: Sides) -> list[str]:
    """The parts of it that rule something out."""
    if sentence.foreign:
        parts = _COMMA.split(sentence.text.lower())
        return [part for part in parts if sides.vocabulary.matches_anywhere("foreign_bans", part)]
    bans = any(clause.negative and _restrains(clause) for clause in sentence.clauses)
    return [sentence.text] if bans else []


def _amounts(sentence: Sentence) -> list[Value]:
    """Sums, measures and corrected figures. A date or a whole number is more often a detail."""
    values = [value for clause in sentence.clauses for value in clause.values if value.written]
    if "revisions" in sentence.classes:
        return values
    return [v for v in values if v.kind not in ("date", "time", "number") or any(each % 1 for each in v.written)]


def _restrains(clause: Clause) -> bool:
    """It has a word that restrains, and is no story or small talk."""
    restrains = clause.classes & RESTRAINING - {"conditions"} or {"conditions", "speakers"} <= clause.classes
    personal = "speakers" in clause.tokens[0].classes and clause.negative
    return bool(restrains) and not (clause.narrative or personal or clause.matches("chatter"))
