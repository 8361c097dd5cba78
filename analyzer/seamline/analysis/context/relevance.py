"""Whether a rule bears on the receiver, by what it can do and what it was asked to do."""

from collections.abc import Iterable
from functools import cached_property

from seamline.analysis.context.record import Mention, among, as_lines, has_words
from seamline.analysis.context.requests import Ask, Constraint, Requests, UserTurn
from seamline.analysis.context.sides import Sides
from seamline.analysis.dialects.steps import ToolCall
from seamline.analysis.language.lexicon import Term
from seamline.analysis.language.spelling import plain


class Task:
    def __init__(self, sides: Sides, requests: Requests) -> None:
        self.sides, self.requests, self.vocabulary = sides, requests, sides.vocabulary
        # The brief, and the user's latest turn if that crossed.
        crossed = [turn for turn in requests.turns[-1:] if turn.text in sides.given.messages]
        asked = [Mention(c, s, "history") for turn in crossed for s in turn.sentences for c in s.clauses]
        self._mentions = sides.given.brief + asked
        self.keys = frozenset().union(*(mention.clause.keys for mention in self._mentions))

    def is_aside_from(self, turn: UserTurn | None, ask: Ask | None = None) -> bool:
        """The receiver only reads, and for something other than what was asked in that turn."""
        if not self._only_reads or turn is None:
            return False
        return not self._serves(ask) if ask else self._best_fit is not None and turn.keys.isdisjoint(self.keys)

    def cannot_break(self, rule: Constraint) -> bool:
        """The rule is about an action, and the receiver only reads or tells someone, for some other request."""
        deeds = _groups(rule.clause.verbs) & self.vocabulary.actions
        # Whoever tells something can give a secret away.
        able = self._deeds | self.vocabulary.errands | {"share"} if self._only_tells else self._deeds
        errand = (self._only_reads and not self.sides.writes) or self._only_tells
        return bool(deeds) and errand and not (rule.values or deeds & able or self._serves(rule.ask))

    def needs(self, rule: Constraint) -> bool:
        """Whether it plainly did: it has the request that the rule came with, or can do what the rule is about."""
        if "replies" in rule.clause.classes and not rule.awaits_approval:
            return False  # It may be about the answer to the user, and not about the work.
        earlier = (step for step in self.sides.handoff.before if isinstance(step, ToolCall) and step.hands_off)
        if any(has_words(plain(as_lines(step.arguments)), plain(rule.sentence.text)) for step in earlier):
            return False  # It went to another worker, whose work this one may only follow up.
        if self._serves(rule.ask):
            return True
        opening = rule.sentence.clauses[0]
        if opening is not rule.clause and "conditions" in opening.tokens[0].classes and not opening.keys & self.keys:
            return False  # "When we do the budget, ..." waits for that work.
        if rule.values and rule.turn is not self.requests.turns[-1] and (self._only_reports or not rule.bounds):
            return False  # An earlier figure is as likely to be about other work.
        # A rule from elsewhere in the talk binds one that changes something, if it is on the matter or takes over.
        takes_over = not (self.sides.by_brief and self.requests.asks)
        elsewhere = self._only_reads or (self._only_tells and rule.sentence.keys.isdisjoint(self.keys))
        on_topic = self.acts and rule.turn is not None and not rule.turn.keys.isdisjoint(self.keys)
        return on_topic or self.works_on(rule) or (takes_over and not elsewhere)

    def works_on(self, rule: Constraint) -> bool:
        """It changed something, and its task or its writes have a word of the rule's sentence."""
        return self.acts and not rule.sentence.keys.isdisjoint(self.keys | self._worked_on)

    @cached_property
    def acts(self) -> bool:
        """It changed something, and did more than tell someone."""
        return bool(self.sides.writes) and not (self._only_reads or self._only_tells)

    @cached_property
    def _worked_on(self) -> frozenset[str]:
        names = (text for tool in list(self.sides.writes)[-8:] for text in (tool.name, as_lines(tool.arguments)))
        return self.sides.texts.keys_in(names)

    def share_of(self, ask: Ask) -> float:
        """How much of what was asked is in the task."""
        return len(among(ask.clause.terms, self.keys)) / len(ask.clause.terms)

    def _serves(self, ask: Ask | None) -> bool:
        """The task is this request: it fits better than any other, and is the same kind of work."""
        if ask is None or ask is not self._best_fit:
            return False
        if any("conjunctions" in token.classes for token in ask.clause.tokens) and self.share_of(ask) < 1:
            return False  # Of two things that were asked for together, it may have the other.
        verbs = _groups(ask.clause.verbs[:1])
        if self._only_reads:
            # One that searches chooses among options, and so needs the rules on the choice.
            return bool(self._deeds & verbs or (self._deeds & self.vocabulary.searches and self.share_of(ask) >= 0.5))
        return not (self._only_tells and verbs & self.vocabulary.actions and not verbs & self.vocabulary.errands)

    @cached_property
    def _best_fit(self) -> Ask | None:
        """Of the last turn's requests, or else of all, the one that has most words in the task."""
        latest = [ask for ask in self.requests.asks if ask.turn is self.requests.turns[-1]]
        values = {value for mention in self._mentions for value in mention.clause.values}
        # A question has few words, so its values count too.
        fits = {
            ask: len({term.word for term in among(ask.terms, self.keys)})
            + len(values.intersection(ask.clause.values) if ask.sentence.inquires else ())
            for ask in latest or self.requests.asks
        }
        best = max(fits.values(), default=0)
        asks = [ask for ask, fit in fits.items() if fit == best]
        return asks[0] if best and len(asks) == 1 else None

    @cached_property
    def _opening(self) -> frozenset[str]:
        """The verbs of the task's first sentence that asks for something. A question asks for a check."""
        first = next((m.sentence for m in self._mentions if m.sentence.inquires or m.clause.instructs), None)
        if first and first.inquires:
            return frozenset({"check"})
        return _groups(v for clause in (first.clauses if first else ()) if clause.instructs for v in clause.verbs[:1])

    def _verbs_of(self, tools: Iterable[str]) -> frozenset[str]:
        return _groups(term for tool in tools for term in self.vocabulary.name_terms(tool)[:1]) & self.vocabulary.verbs

    @cached_property
    def _deeds(self) -> frozenset[str]:
        return self._opening | self._verbs_of(tool.name for tool in self.sides.tools)

    @cached_property
    def _only_reads(self) -> bool:
        sides, actions = self.sides, self.vocabulary.actions
        offered = sides.calls[0].tools_offered if sides.calls else []
        if offered and sides.kinds and all(map(sides.kinds.reads, offered)):
            return True
        # The task outweighs the name of a tool that is not known to write, such as `repair_history`.
        writes = (t.name for t in sides.writes if not self._opening or (sides.kinds and sides.kinds.of(t) == "writing"))
        deeds = self._opening | self._verbs_of(writes) - {"run"}
        return not deeds & actions if deeds else bool(sides.tools) and not sides.writes

    @cached_property
    def _only_tells(self) -> bool:
        deeds = self._deeds & self.vocabulary.actions
        return bool(deeds) and deeds <= self.vocabulary.errands

    @cached_property
    def _only_reports(self) -> bool:
        kinds = self.sides.kinds
        return bool(kinds and self.sides.writes and all(kinds.reports(tool.name) for tool in self.sides.writes))


def _groups(terms: Iterable[Term]) -> frozenset[str]:
    return frozenset().union(*(term.groups for term in terms))
