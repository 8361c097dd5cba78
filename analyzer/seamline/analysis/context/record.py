"""One model call's input, searchable by its exact words and by their meaning."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal

from seamline.analysis.context.leaves import leaves, spelt
from seamline.analysis.dialects.messages import Message, Transcript
from seamline.analysis.language.clauses import Clause
from seamline.analysis.language.fields import parsed
from seamline.analysis.language.lexicon import Term
from seamline.analysis.language.sentences import Sentence
from seamline.analysis.language.spelling import fold, name_words
from seamline.analysis.language.values import Value
from seamline.analysis.language.vocabulary import Vocabulary

# Where words stand: in what was written for this handoff, in the system prompt, or in history and results.
Place = Literal["brief", "prompt", "history"]

# These signs change what a figure means, so they count as words.
_WORD = re.compile(r"[^\W_]+|[$€£¥%<>≤≥]")
# A word that is in more clauses than this tells nothing, and the bound keeps matching linear.
_MOST_MENTIONS = 40


class TextCache:
    """Reads each text of a run once, however many calls repeat it."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.sentences = cache(vocabulary.read)
        self.words = cache(words_of)

    def keys_in(self, names: Iterable[str]) -> frozenset[str]:
        """Of the words in names from code, such as a tool's or an argument's."""
        return keys_of(term for name in names for term in self.vocabulary.name_terms(name))


@dataclass(frozen=True, slots=True)
class Mention:
    clause: Clause
    sentence: Sentence
    place: Place
    # It is listed under a heading such as "Avoid:".
    listed_as_banned: bool = False


class Record:
    """Everything is worked out on first use: when the history crossed whole, nothing is parsed."""

    def __init__(
        self, transcript: Transcript, texts: TextCache, written: Collection[str] = (), payload: str = ""
    ) -> None:
        self.transcript, self.texts = transcript, texts
        # The texts that were composed for this handoff, and the handoff call's own arguments.
        self._written, self._payload = written, payload
        self._searched_to = 0

    @cached_property
    def messages(self) -> frozenset[str]:
        return frozenset(message.text for message in self.transcript.messages if message.text)

    @cached_property
    def is_briefed(self) -> bool:
        """Some of it was written for this handoff."""
        return any(text in self._written for message in self.transcript.messages for text in _said(message))

    def holds(self, text: str) -> bool:
        """Whether these words are there in this order, whatever their case, accents and punctuation."""
        return text in self.messages or self._find(text) >= 0

    def says(self, text: str) -> bool:
        """The same, and not straight after a negation, as "use credit" is in "never use credit"."""
        if text in self.messages:
            return True
        if not self.texts.words(text):
            return any(text in message for message in self.messages)
        at = self._find(text)
        return at >= 0 and not self.texts.vocabulary.negates(self._plain[max(0, at - 24) : at].split()[-2:])

    def _find(self, text: str) -> int:
        words = self.texts.words(text)
        if not words or not self._words.issuperset(words.split()):
            return -1
        # Texts are mostly looked for in the order in which they stand.
        at = self._plain.find(f" {words} ", self._searched_to)
        at = at if at >= 0 else self._plain.find(f" {words} ")
        self._searched_to = max(at, 0)
        return at

    def continues(self, text: str) -> bool:
        """Whether it has these words with more letters after them, as it would if the text had been cut short."""
        words = self.texts.words(text)
        return len(words) > 1 and f" {words}" in self._plain

    def holds_code(self, code: str) -> bool:
        """The same for an identifier, which may have lost its separators."""
        joined = words_of(code).replace(" ", "")
        return self.holds(code) or joined in self._words or (len(joined) > 5 and joined in self._joined)

    def holds_value(self, value: Value) -> bool:
        if value.kind == "number":
            return not self._figures.isdisjoint(value.written)
        return any(value.same(other) for other in self._distinct_values)

    def has_word(self, term: Term) -> bool:
        """Whether the term is anywhere, even as a key or a bare value in a tool's result."""
        return not term.keys.isdisjoint(self._words) or f"{term.word}s" in self._words or bool(self.mentions_of(term))

    def mentions_of(self, term: Term) -> list[Mention]:
        found = [mention for key in sorted(term.keys) for mention in self._index.get(key, ())]
        return list(dict.fromkeys(found))

    def results_about(self, terms: Iterable[Term]) -> list[Mention]:
        """The clauses of tools' results, such as a file that was read, on lines that have one of these words."""
        words = [term.word for term in terms]
        lines = [line for folded, line in self._result_lines if any(word in folded for word in words)]
        return [mention for line in lines[:_MOST_MENTIONS] for mention in self._read(line, "history")]

    @cached_property
    def mentions(self) -> list[Mention]:
        """The clauses of all but the tools' results, which may be very long."""
        found: list[Mention] = []
        for message in self.transcript.messages:
            for text in _said(message):
                place: Place = "prompt" if message.role == "system" else "brief" if text in self._written else "history"
                read = list(self._read(_as_prose(text), place))
                found += self._unwrapped(read) if place == "brief" else read
        return found

    @cached_property
    def brief(self) -> list[Mention]:
        return [mention for mention in self.mentions if mention.place == "brief"]

    @cached_property
    def values(self) -> list[tuple[Value, Mention, int]]:
        """Each value in running text, with its clause and its index there."""
        return list(values_in(self.mentions))

    def _unwrapped(self, read: list[Mention]) -> list[Mention]:
        """A framework may wrap the sender's words in a template, which is the same each time, as a prompt is."""
        own = {m.sentence for m in read if m.sentence.text.rpartition(": ")[2] in self._payload}
        if not any(len(sentence.tokens) > 3 for sentence in own):
            return read
        return [m if m.sentence in own else replace(m, place="prompt") for m in read]

    def _read(self, text: str, place: Place) -> Iterator[Mention]:
        banned = False
        for sentence in self.texts.sentences(text):
            if sentence.text.startswith("#") or sentence.text.endswith((":", "**")):
                banned = any(clause.negative for clause in sentence.clauses[-1:])
            yield from (Mention(clause, sentence, place, banned) for clause in sentence.clauses)

    @cached_property
    def _distinct_values(self) -> set[Value]:
        return {value for value, _, _ in self.values}

    @cached_property
    def _figures(self) -> frozenset[float]:
        return frozenset(figure for value in self._distinct_values for figure in value.written)

    @cached_property
    def _results(self) -> list[str]:
        return [as_lines(response.value) for response in self.transcript.responses]

    @cached_property
    def _result_lines(self) -> list[tuple[str, str]]:
        lines = dict.fromkeys(line for result in self._results for line in result.split("\n") if line.count(" ") > 2)
        return [(fold(line), line[:2000]) for line in lines]

    @cached_property
    def _plain(self) -> str:
        said = (_as_prose(text) for message in self.transcript.messages for text in _said(message))
        return f" {' | '.join(map(self.texts.words, (*said, *self._results)))} "

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(self._plain.split())

    @cached_property
    def _joined(self) -> frozenset[str]:
        words = self._plain.split()
        return frozenset(map(str.__add__, words, words[1:]))

    @cached_property
    def _index(self) -> dict[str, list[Mention]]:
        index: dict[str, list[Mention]] = {}
        for mention in sorted(self.mentions, key=lambda mention: mention.place != "brief"):
            for key in mention.clause.keys:
                if len(found := index.setdefault(key, [])) < _MOST_MENTIONS:
                    found.append(mention)
        return index


def words_of(text: str) -> str:
    return " ".join(_WORD.findall(fold(text)))


def has_words(words: str, phrase: str) -> bool:
    """As whole words, except in a script that may not set words apart. Both are in plain spelling."""
    return (f" {phrase} " if phrase.isascii() else phrase) in f" {words} "


def as_lines(value: Any) -> str:
    """Each value on a line, after its key, so that `max_price: 200` reads as it would be said."""
    texts = ((leaf.key, spelt(leaf.value)) for leaf in leaves(value))
    return "\n".join(f"{name_words(key)}: {text}" if key else text for key, text in texts if text)


def _said(message: Message) -> Iterator[str]:
    return filter(None, (message.text, *(as_lines(request.arguments) for request in message.requests)))


def _as_prose(text: str) -> str:
    # Backslash escapes in text that quotes JSON would otherwise stick to the next word.
    return as_lines(value) if (value := parsed(text)) is not text else text.replace("\\n", "\n")


def values_in(mentions: Iterable[Mention]) -> Iterator[tuple[Value, Mention, int]]:
    return ((token.value, m, at) for m in mentions for at, token in enumerate(m.clause.tokens) if token.value)


def keys_of(terms: Iterable[Term]) -> frozenset[str]:
    return frozenset().union(*[term.keys for term in terms])


def literal(keys: frozenset[str]) -> frozenset[str]:
    """Without the keys that only synonyms share."""
    return frozenset(key for key in keys if not key.startswith("="))


def among(terms: Iterable[Term], keys: frozenset[str]) -> list[Term]:
    return [term for term in terms if not term.keys.isdisjoint(keys)]
