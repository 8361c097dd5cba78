"""What became of the values in a rule or a request: limits, deadlines, amounts and identifiers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from math import isclose

from seamline.analysis.context.finding import Match, shorten
from seamline.analysis.context.leaves import series_of, spelt
from seamline.analysis.context.record import Mention, Record, among, values_in
from seamline.analysis.context.requests import Constraint, Requests, UserTurn
from seamline.analysis.context.sides import Sides
from seamline.analysis.language.clauses import NEGATING, RESTRAINING, Clause
from seamline.analysis.language.lexicon import Term
from seamline.analysis.language.sentences import Sentence
from seamline.analysis.language.values import TEMPORAL, Value
from seamline.analysis.results.context import ContextItem

# A rate may be given for another span of time.
_RATES = frozenset({7, 12, 24, 60})
_MOST_AMOUNTS = 40
_ADJUSTING = frozenset({"=increase", "=decrease", "=change"})
_OTHER_AMOUNT = "The receiver was given another amount in its place."


def find_limits(rule: Constraint, given: Record, requests: Requests, alone: bool) -> Match:
    """The worst fate among the rule's values. `alone` says that the brief sets no rules of its own."""
    offered = [*given.values, *values_in(given.results_about(rule.terms))]
    offered = [(value, mention, at) for value, mention, at in offered if _may_carry(rule, mention)]
    places = [(at, token.value) for at, token in enumerate(rule.clause.tokens) if token.value in rule.values]
    findings = [_find_limit(rule, at, value, offered, requests, alone) for at, value in places if value]
    worst = max(findings, key=Match.severity)
    partly = worst.fate == "dropped" and any(finding.arrived for finding in findings)
    return Match("unknown", "Only some of its values were found.") if partly else worst


def find_swapped_code(rule: Constraint, given: Record, known: Record) -> Match | None:
    """The rule crossed with another identifier of the same series in the place of its own."""
    own = Mention(rule.clause, rule.sentence, "history")
    missing = {series_of(code) for code in _codes(own) if not given.holds_code(code)} - {None}
    for mention in given.brief if missing else ():
        swapped = any(series_of(code) in missing and not known.holds_code(code) for code in _codes(mention))
        if swapped and mention.clause.negative == rule.clause.negative:
            return Match("changed", "The receiver was given another identifier.", mention)
    return None


def _codes(mention: Mention) -> list[str]:
    return [mention.sentence.text[token.start : token.end] for token in mention.clause.tokens if token.shape == "code"]


def _may_carry(rule: Constraint, mention: Mention) -> bool:
    """Outside the brief, a value counts only in a rule or beside the rule's own words."""
    clause = mention.clause
    return mention.place == "brief" or clause in mention.sentence.directives or bool(among(rule.terms, clause.keys))


def _find_limit(
    rule: Constraint,
    index: int,
    value: Value,
    offered: Sequence[tuple[Value, Mention, int]],
    requests: Requests,
    alone: bool,
) -> Match:
    direction = rule.clause.direction_of(index)
    same = {m.clause.direction_of(at): m for other, m, at in offered if value.same(other)}
    if direction and direction in same:
        return Match("reworded", "The receiver was given the same value with the same bound.", same[direction])
    if direction and same.keys() == {-direction}:
        if _is_plain(rule, mention := same[-direction]):
            return Match("changed", "The value crossed with the opposite bound.", mention, doubtful=True)
        return Match("unknown", "The value crossed, but perhaps with the opposite bound.", mention)
    if same:
        mention = next(iter(same.values()))
        return Match("reworded", "The receiver was given the same value in other words.", mention, doubtful=True)
    # A value that the user gave is some other detail of the request, and an old limit may stand for its successor.
    earlier = {v for r in takewhile(lambda other: other is not rule, requests.constraints) for v in r.values}
    others = requests.values - earlier if "revisions" in rule.sentence.classes else requests.values
    new = [(v, m, at) for v, m, at in offered if m.place == "brief" and not any(map(v.same, others))]
    known = [*requests.values, *(v for v, _, _ in new if v.kind != value.kind)]
    for other, mention, at in new:
        if _replaces(rule, index, value, other, mention, at, alone) and not _is_multiple(value, other, known):
            return Match("changed", "The receiver was given another value.", mention)
    for other, mention, at in new:
        if other.kind != value.kind and mention.clause.direction_of(at) == direction != 0 and not rule.bans:
            return Match("reworded", "The receiver was given such a bound in other terms.", mention, doubtful=True)
    for other, mention, at in new:
        kinds = {value.kind, other.kind}
        # A field keeps its unit in its name, if anywhere.
        in_field = other.kind == "number" and mention.clause.tokens[at - 1].word.startswith(":")
        # A bare count is more often a detail of the task, and a day says nothing of the hour.
        alike = kinds == {value.kind} != {"number"} or (kinds <= TEMPORAL and "time" not in kinds)
        if alike or in_field or mention.clause.direction_of(at):
            return Match("unknown", "The receiver was given a value that may have been worked out from it.", mention)
    return Match("dropped", "Its value is nowhere in the receiver's input.", doubtful=True)


def _is_plain(rule: Constraint, mention: Mention) -> bool:
    """It has no word that could turn the sense, as "over 500 needs approval" does for "up to 500"."""
    turned = (mention.sentence.classes | rule.sentence.classes - NEGATING) & RESTRAINING - {"conditions"}
    added = among(mention.clause.terms, rule.sentence.keys) != mention.clause.terms
    return mention.place == "brief" and not (turned or added or mention.listed_as_banned)


def _replaces(rule: Constraint, index: int, value: Value, other: Value, mention: Mention, at: int, alone: bool) -> bool:
    """The other value stands in this one's place, and no careful sender could have chosen it."""
    clause, theirs = rule.clause, mention.clause
    direction = clause.direction_of(index)
    steps = [(b - a) * direction for a in value.amounts for b in other.amounts]
    # "Not on Monday" is kept by naming Tuesday, and "under 5" is "at most 4".
    if other.kind != value.kind or (rule.bans and not direction) or 1 in steps or "time_zones" in theirs.classes:
        return False
    if value.kind == "money" and value.unit and other.unit not in ("", value.unit):
        return not value.written.isdisjoint(other.written)
    if direction and direction == theirs.direction_of(at) and alone:
        return True
    # Among the brief's own values, it must stand between the same words and lie outside the limit.
    ours, its = ([t.word for t in c.tokens[i + 1 : i + 4]] for c, i in ((clause, index), (theirs, at)))
    follows = index and at and clause.tokens[index - 1].word == theirs.tokens[at - 1].word
    shared = min(len(ours), len(its))
    return bool(follows or shared) and ours[:shared] == its[:shared] and (not direction or max(steps, default=0) < 0)


def _is_multiple(value: Value, other: Value, known: Iterable[Value]) -> bool:
    """Whether one amount is the other multiplied or divided by a count that the sender knew."""
    counts = {n for v in known if v != value and v.kind in ("number", "duration") for n in v.written if n > 1}
    counts |= _RATES
    pairs = [(a, b) for a in value.amounts for b in other.amounts if value.kind in ("money", "number")]
    return any(isclose(a * n, b) or isclose(b * n, a) for a, b in pairs for n in counts)


def changed_amounts(requests: Requests, sides: Sides) -> Iterator[ContextItem]:
    """The user's last word on an amount is not in the brief, which has another in its place."""
    briefed = list(islice(values_in(sides.given.brief), _MOST_AMOUNTS))
    said = [(turn, s, c) for turn in requests.turns for s in turn.sentences for c in s.clauses if not s.inquires]
    for at, (turn, sentence, clause) in enumerate(said if briefed else ()):
        if len(clause.values) != 1 or clause.negative or sides.worked_from[-1].holds_value(value := clause.values[0]):
            continue
        for other, mention, _ in (each for each in briefed if each[0].kind == value.kind):
            if any(map(other.same, requests.values)):
                changed = _corrects(clause, sentence, other, mention, requests)
            else:
                changed = _is_miscopied(clause, turn, other, mention, requests, sides)
            revised = (s for _, s, _ in said[at + 1 :] if s is not sentence and "revisions" in s.classes)
            if changed and not _is_multiple(value, other, requests.values) and not any(revised):
                text, received = shorten(sentence.quote(clause, clause)), shorten(mention.sentence.text)
                yield ContextItem("fact", text, "changed", True, _OTHER_AMOUNT, received, turn.span_id, doubtful=True)
                break


def _corrects(clause: Clause, sentence: Sentence, other: Value, mention: Mention, requests: Requests) -> bool:
    """The clause takes back the user's other amount, which the brief still has."""
    # "On Tuesday, lunch is at one" says nothing of other days.
    before = sentence.clauses[: sentence.clauses.index(clause)]
    if "revisions" not in sentence.classes or any("function" in each.tokens[0].classes for each in before):
        return False
    # All the words that say what it is of must be there, or it may be the amount of another thing.
    if nouns := _nouns(clause):
        return among(nouns, mention.sentence.keys) == nouns
    return any(other in rule.values for rule in requests.constraints)


def _is_miscopied(
    clause: Clause, turn: UserTurn, other: Value, mention: Mention, requests: Requests, sides: Sides
) -> bool:
    """The brief has the clause, or its subject, with an amount from nowhere."""
    value = clause.values[0]
    copied = (
        turn is requests.turns[-1]
        and clause.instructs
        and mention.clause.words.startswith(clause.words)
        and not sides.results
    )
    named = bool(among(_nouns(clause), mention.sentence.keys))
    slipped = named and _is_slip(value, other) and (value.kind != "number" or not clause.narrative)
    return (copied or slipped) and not (sides.known.holds_value(other) or _may_be_adjusted(value, other, requests))


def _may_be_adjusted(value: Value, other: Value, requests: Requests) -> bool:
    """The user asked for more or less, or gave a share or an amount that makes the difference."""
    steps = {abs(a - b) for a in value.amounts for b in other.amounts}
    added = any(steps & v.amounts or v.kind == "percent" for v in requests.values if v != value)
    return added or bool(requests.turns[-1].keys & _ADJUSTING)


def _nouns(clause: Clause) -> list[Term]:
    return [term for term in clause.terms if term not in clause.verbs]


def _is_slip(value: Value, other: Value) -> bool:
    """The same digits in another order, or all but one of at least four."""
    ours, theirs = (spelt(max(each.written, default=0)) for each in (value, other))
    one_off = len(ours) == len(theirs) > 3 and sum(map(str.__ne__, ours, theirs)) == 1
    return value.unit == other.unit and ours != theirs and (one_off or sorted(ours) == sorted(theirs))
