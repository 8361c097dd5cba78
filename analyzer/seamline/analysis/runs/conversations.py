"""Finds what the user said in a conversation's earlier runs, and is no longer in the present run's input.

An id alone proves nothing, since it may be everyone's, or be used again for a fresh start. One exchange continues
another if its input shows that one's messages. With nothing to show, it must say that it has a history (a summary, or
one that the provider holds), and the id must have had one beginning only.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import Literal

from seamline.analysis.dialects.messages import Message
from seamline.analysis.runs.exchanges import Digest, Exchange, Opening, digest_of
from seamline.analysis.runs.inputs import tokens_in

# How many exchanges under one id are looked back over: at most about 1 MB.
MOST_EXCHANGES = 256
# How many characters of the user's are brought back, since each sentence is then compared with every rule before it.
_MOST_RECALLED = 32_000
# Strangers may have fewer characters than this in common by chance, as in "yes" and "Done."
_TELLING_LENGTH = 80

# How much of what the user said was found. `probable`: all, unless an unseen or abridged turn hides some.
Extent = Literal["whole", "probable", "partial"]

_at = attrgetter("at_ns")


@dataclass(slots=True)
class EarlierTurns:
    opening: Opening
    # The user's messages that the opening call lacks and the replies to them, in order, each with a span that has it.
    messages: list[tuple[Message, str]] = field(default_factory=list)
    # The user's first message in the opening call that comes after them.
    followed_by: str = ""
    extent: Extent = "whole"
    # When the first of their traces reached the store, so that no quotation outlasts it.
    arrived_ns: int | None = None


class Conversations:
    def __init__(self, exchanges: Iterable[Exchange]) -> None:
        self._by_key: dict[str, list[Exchange]] = defaultdict(list)
        for exchange in sorted(exchanges, key=attrgetter("at_ns", "trace_id")):
            self._by_key[exchange.key].append(exchange)

    def earlier_turns(self, opening: Opening) -> EarlierTurns | None:
        """None if nothing came before it under its id."""
        exchanges = self._by_key[opening.exchange.key]
        end = bisect_left(exchanges, opening.exchange.at_ns, key=_at)
        return _LookBack(opening, exchanges[max(0, end - MOST_EXCHANGES) : end]).run() if end else None

    def dependents(self, changed: Sequence[Exchange]) -> Iterator[Exchange]:
        """The later exchanges whose look-back may reach one of these, which are among its own."""
        changed_ids = {exchange.trace_id for exchange in changed}
        for key in {exchange.key for exchange in changed}:
            reached: set[Digest | None] = set()
            previous: Exchange | None = None
            depends = False
            for exchange in self._by_key[key]:
                shown = _shown_by(exchange)
                again = depends and previous and _starts_like(exchange, previous)
                # Its tokens are compared with those of whichever exchange is just before it.
                counts = previous and exchange.tokens and (exchange.may_hand_off or _grew(previous, exchange))
                next_to_one = previous and previous.trace_id in changed_ids and (shown or counts)
                follows = reached and (exchange.continues or not reached.isdisjoint(shown))
                depends = bool(next_to_one or again or follows)
                if depends:
                    yield exchange
                if depends or exchange.trace_id in changed_ids:
                    reached.update((exchange.said[-1], exchange.replied))
                previous = exchange


class _LookBack:
    """Goes from one exchange to the one that it continues, until the conversation begins or the trail is lost."""

    def __init__(self, opening: Opening, earlier: list[Exchange]) -> None:
        self._opening, self._earlier = opening, earlier
        self._found = EarlierTurns(opening)
        # The opening call's own messages that the walk has not yet passed.
        self._own = [digest_of(text) for text in opening.texts[:-1]]
        # Only doubtful links lead any further back.
        self._doubtful = False
        self._room = _MOST_RECALLED
        self._saying: dict[Digest, list[int]] = defaultdict(list)
        self._replying: dict[Digest | None, list[int]] = defaultdict(list)
        for at, exchange in enumerate(earlier):
            self._saying[exchange.said[-1]].append(at)
            self._replying[exchange.replied].append(at)

    def run(self) -> EarlierTurns:
        found, now = self._found, self._opening.exchange
        if not self._walk() or (not now.continues and _grew(self._earlier[-1], now, beyond_doubt=True)):
            found.extent = "partial"
        found.messages.reverse()
        found.followed_by = self._opening.texts[min(len(self._own), len(self._opening.texts) - len(now.said))]
        return found

    def _walk(self) -> bool:
        """Whether it came to the beginning, as far as the record shows."""
        later, end = self._opening.exchange, len(self._earlier)
        cut = end == MOST_EXCHANGES
        # Where a history has no replies, the user's messages in a row may be of several turns.
        apart = len(self._opening.texts) - len(later.said) if later.before or later.answers else None
        wanted, answers = self._own[:apart], later.answers
        while True:
            if places := self._continued(wanted, answers, end):
                at = places[-1]
                exchange = self._earlier[at]
                if any(self._earlier[other].before != exchange.before for other in places):
                    return False
                shared = _shared_length(exchange, wanted, answers)
                self._doubtful |= shared < _TELLING_LENGTH and not (wanted and at == end - 1)
                # Those in between may have been cut from a history that always keeps its first turn.
                if at < end - 1 and later.answers and exchange.replied != answers:
                    self._found.extent = "probable"
            elif wanted:
                # No exchange has it: its trace is missing, or the application wrote it.
                if not self._take(wanted.pop(), None):
                    return False
                answers = None
                continue
            elif (repeated := later.repeats) and (places := self._continued([later.said[-1]], repeated, end)):
                # Its words are that one's, and have been taken.
                later = self._earlier[end := places[-1]]
                if places[1:] or later.replied != repeated:
                    return False
                self._doubtful |= later.said[-1].length + repeated.length < _TELLING_LENGTH
                wanted, answers = list(later.before), later.answers
                continue
            elif later.continues and not later.before and self._has_one_beginning(later, end):
                exchange = self._earlier[at := end - 1]
                self._found.extent = "probable"
            elif end and _starts_like(later, self._earlier[end - 1]):
                later = self._earlier[end := end - 1]
                continue
            else:
                # Whatever else came under the id may have led up to it, unless it is one message and no more.
                return not (later.continues or (_shown_by(later) and (end or cut)))
            if not self._take_exchange(exchange, wanted, answers):
                return False
            later, end, wanted, answers = exchange, at, list(exchange.before) or wanted, exchange.answers

    def _continued(self, wanted: list[Digest], answers: Digest | None, end: int) -> list[int]:
        """The places of the exchanges that have the most in common with the end of a history."""
        candidates = (self._saying[wanted[-1]] if wanted else [], self._replying[answers] if answers else [])
        # The nearest few are enough to choose from, or to see that there is no choosing.
        places = {at for each in candidates for at in each[: bisect_left(each, end)][-16:]}
        shared = {at: _shared_length(self._earlier[at], wanted, answers) for at in sorted(places)}
        most = max(shared.values(), default=0)
        return [at for at, length in shared.items() if length == most]

    def _has_one_beginning(self, later: Exchange, end: int) -> bool:
        """Whether all that came under the id before `later` is one conversation, which it goes on with."""
        if not end or any(_begins(one) or _shrank(last, one) for last, one in pairwise(self._earlier[:end])):
            return False
        grew = _grew(self._earlier[end - 1], later) if later.continues == "held" else None
        return _begins(self._earlier[0]) if grew is None else grew

    def _take_exchange(self, exchange: Exchange, wanted: list[Digest], answers: Digest | None) -> bool:
        """Takes what the later history kept of it: an application may add words of its own to one call only."""
        texts = dict(zip(exchange.said, exchange.texts, strict=True))
        kept = list(takewhile(texts.__contains__, reversed(wanted[-len(texts) :]))) or wanted[-1:]
        del wanted[len(wanted) - len(kept) :]
        if not kept or (not (wanted or answers) and kept[0] in texts):
            kept = list(reversed(exchange.said))
        found = self._found
        count = len(found.messages)
        taken = all(self._take(digest, texts.get(digest), exchange.span_id) for digest in kept)
        if len(found.messages) > count:
            if exchange.reply:
                found.messages.insert(count, (Message("assistant", exchange.reply), exchange.span_id))
            found.arrived_ns = min(exchange.arrived_ns, found.arrived_ns or exchange.arrived_ns)
            if exchange.abridged:
                found.extent = "probable"
        return taken

    def _take(self, digest: Digest, text: str | None, span_id: str = "") -> bool:
        """False if the opening call lacks this message and it cannot be had. It may have withdrawn any before it."""
        if self._own[-1:] == [digest] or digest in self._own:
            while not self._found.messages and self._own.pop() != digest:
                pass
        elif text is None or self._doubtful or len(text) > self._room:
            return False
        else:
            self._room -= len(text)
            self._found.messages.append((Message("user", text), span_id))
        return True


def _begins(exchange: Exchange) -> bool:
    return not (exchange.before or exchange.continues)


def _shown_by(exchange: Exchange) -> set[Digest]:
    """The messages in its input besides the user's last."""
    return set(filter(None, (*exchange.before, *exchange.said[:-1], exchange.answers, exchange.repeats)))


def _starts_like(later: Exchange, previous: Exchange) -> bool:
    """It has all of the previous one's input and no reply to it, as when a turn failed and was sent again."""
    same_past = (later.before, later.answers) == (previous.before, previous.answers)
    return same_past and later.said[: len(previous.said)] == previous.said and bool(_shown_by(later))


def _shrank(previous: Exchange, later: Exchange) -> bool:
    """A history that the provider holds only grows, so fewer tokens mean another history."""
    if not (previous.tokens and later.tokens and previous.agent == later.agent):
        return False
    return later.continues == "held" and later.tokens[0] < previous.tokens[0]


def _shared_length(exchange: Exchange, wanted: list[Digest], answers: Digest | None) -> int:
    pairs = zip(reversed((*exchange.before, *exchange.said)), reversed(wanted), strict=False)
    shared = sum(own.length for own, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    return shared + (answers.length if answers and answers == exchange.replied else 0)


def _grew(previous: Exchange, later: Exchange, *, beyond_doubt: bool = False) -> bool | None:
    """Whether the tokens that are not on record grew by the previous exchange. None if they cannot be compared."""
    if not (previous.tokens and later.tokens and previous.agent == later.agent):
        return None
    counted, recorded = (new - old for new, old in zip(later.tokens, previous.tokens, strict=True))
    # Recorded tokens are estimated, so other text may account for some of the difference.
    error = abs(recorded) / 2 if beyond_doubt else 0
    return counted - recorded > sum(map(tokens_in, (*previous.texts, previous.reply))) / 2 + error
