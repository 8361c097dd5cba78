"""What the receiver's tool calls show of a rule that it was not given."""

import re
from functools import cached_property
from itertools import islice

from seamline.analysis.context.finding import Match
from seamline.analysis.context.leaves import Leaf, leaves, spelt
from seamline.analysis.context.record import among, has_words, literal, values_in
from seamline.analysis.context.relevance import Task
from seamline.analysis.context.requests import Constraint
from seamline.analysis.context.sender import MOST_STEPS
from seamline.analysis.language.clauses import NEGATING
from seamline.analysis.language.spelling import name_words, plain
from seamline.analysis.language.values import Value

ACTED_ON = Match("dropped", "It did not cross, and the receiver then acted on what only it names.", doubtful=True)
_MOST_FIELDS, _LONGEST_FIELD = 40, 200
_DAWN = 5 * 60
# As a table or a folder is named within a command.
_JOINED_NAME = re.compile(r"[^\W_]+(?:[_-][^\W_]+)+")


class Actions:
    def __init__(self, task: Task) -> None:
        self.task, self.sides, self.requests = task, task.sides, task.requests
        self._keys_in = task.sides.texts.keys_in

    def against(self, rule: Constraint) -> Match | None:
        if self._does_banned_deed(rule):
            return Match("dropped", "It did not cross, and the receiver then did what it rules out.")
        if self.keep(rule) is False:
            return Match("dropped", "It did not cross, and the receiver then went beyond it.")
        if rule.awaits_approval and (rule.bans or not rule.directive.soft) and self.task.acts:
            return Match("dropped", "It did not cross, and the receiver then acted without it.", doubtful=True)
        bans = rule.bans or rule.clause.classes & NEGATING
        return ACTED_ON if bans and self.use_name_in(rule.sentence.text) else None

    def spare(self, rule: Constraint) -> bool:
        """A write leaves its subject out in so many words, so the receiver knew of it."""
        fields = (leaf for tool in list(self.sides.writes)[-8:] for leaf in _fields(tool.arguments))
        left_out = (f"{leaf.key} {spelt(leaf.value)}" for leaf in fields if not self._is_chosen(leaf))
        return rule.bans and bool(among(rule.nouns, self._keys_in(left_out)))

    def use_name_in(self, text: str) -> bool:
        """A name has no paraphrase, so this holds in any language and whatever else the receiver was told."""
        return any(has_words(plain(text), name) for name in self._untold_names)

    @cached_property
    def _untold_names(self) -> set[str]:
        """The names and numbered things in its writes that one turn of the user's has, and its own input has not."""
        given, words, found = self.sides.worked_from[-1], self.sides.texts.words, set[str]()
        told = " ".join(words(given.transcript.text_of(role)) for role in ("system", "user"))
        told += " " + words(self.sides.given.transcript.text_of("assistant"))
        turns = [words(turn.text) for turn in self.requests.turns]
        for leaf in (leaf for _, arguments in self._writes for leaf in arguments):
            text = spelt(leaf.value)
            whole = plain(text if isinstance(leaf.value, str) else f"{leaf.key.removesuffix('s')} {text}")
            # A brief or a summary may have put a common word another way.
            common = given.is_briefed and text.islower() and whole.isalpha()
            found.update(map(plain, _JOINED_NAME.findall(text)), [] if common else [whole])
        found = {name for name in found if len(name.encode()) > 2 and sum(has_words(t, name) for t in turns) == 1}
        return {name for name in found if not has_words(told, name)}

    def _does_banned_deed(self, rule: Constraint) -> bool:
        """A write names the deed of a plain ban and its object, or an object that nothing else named."""
        clause = rule.clause
        qualified = "conditions" in clause.classes or not all(clause.tokens[at].term for at in clause.negators[1:])
        if not (rule.bans and rule.nouns) or rule.values or qualified:
            return False
        # Where the brief speaks of the very thing, a write may name it in order to spare it.
        if any(2 * len(among(rule.nouns, m.sentence.keys)) > len(rule.nouns) for m in self.sides.given.brief):
            return False
        first = [noun for noun in rule.nouns[:1] if noun.keys.isdisjoint(self.task.keys)]
        for name, arguments in self._writes:
            values = self._keys_in(spelt(leaf.value) for leaf in arguments)
            keys = values | self._keys_in([name, *(leaf.key for leaf in arguments)])
            # The name of `book_freight` does not show air freight.
            named = among(rule.nouns, keys) == rule.nouns or among(first, literal(values))
            if named and among(rule.verbs[:1], keys) == rule.verbs[:1]:
                return True
        return False

    def keep(self, rule: Constraint) -> bool | None:
        """Whether its writes keep to the rule's bounds; None if they do not show."""
        if not (rule.values and (rule.bans or (rule.is_explicit and not rule.awaits_approval))):
            return None
        # The sender may have worked a bound of its own out from the rule's, as a total from a price for each.
        own = {value.kind for value, _, _ in values_in(self.sides.given.brief) if value not in self.requests.values}
        on_subject = [
            arguments
            for name, arguments in self._writes
            if self._keys_in([name, *(leaf.key for leaf in arguments)]) & rule.sentence.keys
        ]
        kept = []
        for at, token in enumerate(rule.clause.tokens):
            bound = token.value
            if not (bound and bound in rule.values and bound.kind not in own):
                continue
            direction = rule.clause.direction_of(at)
            for arguments in on_subject if direction else ():
                amounts = (amount for leaf in arguments for amount in self._amounts(leaf, bound))
                # Of a start and an end, it is not known which one the rule bounds.
                if steps := [(a - b) * direction for a in amounts for b in bound.amounts]:
                    kept.append(max(steps) >= 0)
        return all(kept) if kept else None

    def _amounts(self, leaf: Leaf, bound: Value) -> list[float]:
        """The argument's figures in the bound's unit, which a field keeps at the end of its name."""
        unit = "" if isinstance(leaf.value, str) else name_words(leaf.key).rpartition(" ")[2]
        sentences = self.sides.texts.sentences(f"{spelt(leaf.value)} {unit}".strip())
        values = [token.value for sentence in sentences for token in sentence.tokens[:4] if token.value]
        priced = bound.kind == "money" and "=amount" in self._keys_in([leaf.key])
        # A date has no year and a weekday no week, and the small hours may end a day or begin one.
        values = [value for value in values if value.kind != "time" or min(value.amounts) >= _DAWN]
        alike = (v for v in values if (v.kind, v.unit) == (bound.kind, bound.unit) or (priced and v.kind == "number"))
        return [] if bound.kind in ("date", "weekday", "number") else [a for value in alike for a in value.amounts]

    @cached_property
    def _writes(self) -> list[tuple[str, list[Leaf]]]:
        """Each write's name, and those of its short arguments that do not say what to leave out."""
        tools = [tool for tool in self.sides.writes if not tool.paused][-MOST_STEPS:]
        return [(tool.name, list(filter(self._is_chosen, _fields(tool.arguments)))) for tool in tools]

    def _is_chosen(self, leaf: Leaf) -> bool:
        sentences = self.sides.texts.sentences(name_words(f"{leaf.key} {spelt(leaf.value)}"))
        tokens = [token for sentence in sentences for token in sentence.tokens]
        return not any(token.classes & NEGATING for token in tokens if not token.term)


def _fields(value: object) -> list[Leaf]:
    found = islice(leaves(value), _MOST_FIELDS)
    return [leaf for leaf in found if leaf.value and len(spelt(leaf.value)) <= _LONGEST_FIELD]
