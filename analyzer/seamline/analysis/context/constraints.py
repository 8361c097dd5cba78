"""Puts each of the user's rules in one of four cases.

proved     its words crossed, or its value did with the same bound
lost       it is absent or changed beyond doubt, or it is absent and the receiver then did what it bans
suspected  it looks like a rule, and was not found
unread     nothing recognised it, so it is known to have crossed only if its turn is not `left_behind`
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from seamline.analysis.context.actions import Actions
from seamline.analysis.context.finding import (
    CUT_SHORT,
    LONGEST_QUOTE,
    RECEIVER_UNSEEN,
    SENDER_UNSEEN,
    VERBATIM,
    Match,
    shorten,
)
from seamline.analysis.context.limits import changed_amounts, find_limits, find_swapped_code
from seamline.analysis.context.record import Record
from seamline.analysis.context.relevance import Task
from seamline.analysis.context.requests import Constraint, Requests, UserTurn, senders_constraints, stated_constraints
from seamline.analysis.context.revisions import standing_of
from seamline.analysis.context.sides import Sides
from seamline.analysis.context.unread import judge_unread
from seamline.analysis.context.wording import WordSearch, restrains
from seamline.analysis.language.sentences import split_sentences
from seamline.analysis.results.context import ContextItem

_ONLY_READS = Match("dropped", "It is about an action, and the receiver only reads, or only tells someone.")
_UNRESTRAINED = Match("dropped", "The receiver was given no such rule, and then acted.", doubtful=True)


class Constraints:
    def __init__(self, requests: Requests, sides: Sides) -> None:
        self.requests, self.sides = requests, sides
        self.all = [*requests.constraints, *senders_constraints(sides.parting_words, sides.texts)]
        # A rule is lost if the last act lacked it, and proved only if the first had it too.
        self.given = sides.worked_from[-1]

    @cached_property
    def task(self) -> Task:
        return Task(self.sides, self.requests)

    @cached_property
    def actions(self) -> Actions:
        return Actions(self.task)

    @cached_property
    def left_behind(self) -> list[UserTurn]:
        """The user's turns that did not cross word for word, in whatever language they are."""
        records = self.sides.worked_from
        return [turn for turn in self.requests.turns if not all(_carries(record, turn.text) for record in records)]

    def items(self) -> list[ContextItem]:
        # A rule that was said again is judged where it was said last.
        said = groupby(self.all, key=lambda rule: (rule.turn, rule.sentence.text))
        sentences = list({text: list(rules) for (_, text), rules in said}.values())
        # Only the first few suspicions are quoted, so the plainest rules come first.
        sentences.sort(key=lambda rules: not any(rule.firm for rule in rules))
        items = [item for rules in sentences for item in _quoted([(rule, self._judge(rule)) for rule in rules])]
        items.sort(key=lambda item: not item.needed)
        items = list({item.text: item for item in (*items, *self._unread())}.values())
        for amount in changed_amounts(self.requests, self.sides) if self._is_on_record else ():
            same = [item for item in items if amount.text in item.text or item.text in amount.text]
            if not any(item.lost for item in same):
                items = [*(item for item in items if item not in same), amount]
        return items

    def is_withdrawn(self, rule: Constraint) -> bool:
        return standing_of(rule, self.requests, self.sides.texts) == "withdrawn"

    @cached_property
    def _is_on_record(self) -> bool:
        return self.sides.receiver_complete and self.sides.sender_uncut

    def find_stated(self, text: str) -> Match:
        """What became of a text that a contract, a payload or a declaration says must cross."""
        findings = [self._find(rule, stated=True) for rule in stated_constraints(text, self.sides.texts)]
        worst = max(findings, key=Match.severity, default=Match("dropped", "Nothing in the receiver's input says it."))
        if all(record.says(text) for record in self.sides.worked_from):
            return VERBATIM if worst.arrived or not findings else worst
        if worst.arrived:
            return replace(worst, fate="reworded", doubtful=worst.doubtful or not self._is_all_rule(text))
        if not self.sides.receiver_complete:
            return RECEIVER_UNSEEN
        return CUT_SHORT if self.given.continues(text) else worst

    def _is_all_rule(self, text: str) -> bool:
        return all(clause in s.directives for s in self.sides.texts.sentences(text) for clause in s.clauses)

    def _judge(self, rule: Constraint) -> ContextItem:
        sides, found = self.sides, self._find(rule)
        span_id = rule.turn.span_id if rule.turn else sides.span_id

        def item(match: Match, needed: bool = True) -> ContextItem:
            return ContextItem(
                "constraint", "", match.fate, needed, match.why, match.received, span_id, doubtful=match.doubtful
            )

        standing = standing_of(rule, self.requests, sides.texts) if self.left_behind else "stands"
        if standing == "withdrawn":
            return item(replace(found, why="A later turn replaced or lifted it."), needed=False)
        if found.arrived:
            return item(found)  # Proved, unless the finding rests on wording.
        if not (sides.receiver_recorded and sides.sender_uncut):
            return item(SENDER_UNSEEN if sides.receiver_recorded else RECEIVER_UNSEEN)
        if found.fate != "changed" and self.task.cannot_break(rule):
            return item(_ONLY_READS, needed=False)
        if not sides.receiver_complete:
            why = "It is not in the recorded input, but the provider may hold earlier messages."
        elif standing == "in doubt":
            why = "It did not cross, but may have been lifted since."
        elif loss := self._loss(rule, found):
            return item(loss)
        elif found.fate == "unknown":
            why = found.why
        else:
            why = f"It did not cross, but may {'not bear on this work' if rule.firm else 'be only a remark'}."
        suspicion = item(replace(found, fate="unknown", why=why, doubtful=True))
        return replace(suspicion, suspected=not self.task.is_aside_from(rule.turn, rule.ask))

    def _loss(self, rule: Constraint, found: Match) -> Match | None:
        """What shows that a rule which still stood, and was not found, is lost."""
        if found.fate == "changed":
            return found if rule.firm else None
        if broken := self.actions.against(rule):
            return broken
        if not rule.firm:
            return None
        if found.fate == "dropped":
            # A receiver that kept to a bound may have been given it in other words.
            kept = self.actions.keep(rule) and any(map(restrains, self.given.brief))
            return found if not kept and (not rule.turn or self.task.needs(rule)) else None
        # Words of the sender's own leave a doubt, unless they restrain nothing and the receiver went on to act.
        acted = rule.is_explicit and self.task.works_on(rule) and not self.actions.spare(rule)
        return _UNRESTRAINED if acted and not WordSearch(rule, self.sides, self.requests).may_restrain() else None

    def _find(self, rule: Constraint, stated: bool = False) -> Match:
        given, sides = self.given, self.sides
        if not given.transcript.messages:
            return RECEIVER_UNSEEN
        whole = (rule.turn and rule.turn.text in given.messages) or given.says(rule.sentence.text)
        if whole and not given.is_briefed:
            return VERBATIM
        wording = WordSearch(rule, sides, self.requests)
        quoted = rule.sentence.quote(rule.clause, rule.clause)
        if whole or (len(rule.clause.tokens) > 1 and not rule.values and given.says(quoted)):
            if contrary := wording.reversal():
                return Match("unknown", "It crossed, but the brief also says otherwise.", contrary.mention)
            return VERBATIM
        if swapped := find_swapped_code(rule, given, sides.known):
            return swapped
        if rule.values and not (rule.has_only_labels and all(map(given.holds_value, rule.values))):
            finding = find_limits(rule, given, self.requests, alone=not wording.own_rules)
            # "Not on Sunday" can be put without its value, and so can any limit in a brief that is full of rules.
            loose = finding.fate == "dropped" and (not rule.bounds or len(wording.own_rules) > 1) and not stated
            return (loose and wording.paraphrase()) or finding
        finding = wording.run()
        if stated and finding.fate == "unknown" and not wording.mentions:
            return Match("dropped", "None of its subject is in the receiver's input.", doubtful=True)
        return finding

    def _unread(self) -> Iterator[ContextItem]:
        if self.left_behind and self.sides.receiver_recorded and self.sides.sender_uncut:
            read = {rule.sentence for rule in self.all}
            left = ((s, turn) for turn in self.left_behind for s in turn.sentences if not (s in read or s.inquires))
            yield from judge_unread(left, self.actions)


def _carries(record: Record, text: str) -> bool:
    return record.says(text) or all(map(record.says, split_sentences(text)))


def _quoted(judged: list[tuple[Constraint, ContextItem]]) -> list[ContextItem]:
    """One sentence's rules. A loss is quoted with its conditions and reasons, and neighbours that are lost are one."""
    sentence, items = judged[0][0].sentence, list[ContextItem]()
    clauses, kept = sentence.clauses, {rule.clause for rule, item in judged if not (item.lost or item.suspected)}
    end = -1
    for rule, item in judged:
        first = last = clauses.index(rule.clause)
        if first <= end:
            continue
        if item.lost:
            if first - 1 > end and not (clauses[first - 1].instructs and rule.clause.terms):
                first -= 1
            while last + 1 < len(clauses) and clauses[last + 1] not in kept:
                last += 1
        quote = sentence.quote(clauses[first], clauses[last], opening=item.lost)
        item.text, end = shorten(f"{_antecedent(rule)} {quote}".strip() if item.lost and not first else quote), last
        if item.fate == "unknown" and item.doubtful and len(sentence.text) <= LONGEST_QUOTE:
            item.text = shorten(f"{_antecedent(rule)} {sentence.text}".strip())
        items.append(item)
    if any(item.lost for item in items):
        return [replace(item, suspected=False) for item in items]
    return items


def _antecedent(rule: Constraint) -> str:
    """The remark before a rule that opens with "it" or "they", without which a quotation names nothing."""
    opening = rule.clause.tokens[0].classes
    if not rule.turn or "subjects" not in opening or "speakers" in opening:
        return ""
    before = rule.turn.sentences[: rule.turn.sentences.index(rule.sentence)][-1:]
    return "".join(s.text for s in before if not (s.instructs or s.directives) and len(s.text) < LONGEST_QUOTE / 2)
