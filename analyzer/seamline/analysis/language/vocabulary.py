"""All the vocabularies together: the one way in from text to sentences."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from seamline.analysis.language.clauses import annotate, split_clauses
from seamline.analysis.language.lexicon import Lexicon, Term
from seamline.analysis.language.quantities import QuantityReader
from seamline.analysis.language.schema import Results, VocabularyFile, listed
from seamline.analysis.language.sentences import Sentence, split_sentences
from seamline.analysis.language.spelling import fold, name_words
from seamline.analysis.language.tokens import tokenize
from seamline.common.caches import cache_short_texts

__all__ = ["Vocabulary", "VocabularyFile"]

_DEFAULT_LANGUAGE = "en"
_WORD = re.compile(r"[^\W\d_]+")
# The caches hold this many sentences of at most this length: about 20 MB at the very most.
_CACHED, _CACHED_LENGTH = 2048, 400


class Vocabulary:
    def __init__(self, files: Sequence[VocabularyFile]) -> None:
        self.files = tuple(files)
        self._quantities: dict[str, QuantityReader] = {}
        self._cached_sentence = cache_short_texts(self._sentence, entries=_CACHED, longest=_CACHED_LENGTH)
        # Each handoff of a run reads the same few turns.
        self._cached_text = cache_short_texts(self._text, entries=64, longest=_CACHED_LENGTH)
        self._cached_name = lru_cache(maxsize=_CACHED)(self._name)

    def __reduce__(self) -> tuple[type["Vocabulary"], tuple[Sequence[VocabularyFile]]]:
        return Vocabulary, (self.files,)

    @cached_property
    def lexicons(self) -> dict[str, Lexicon]:
        languages = dict.fromkeys([_DEFAULT_LANGUAGE, *(file.language for file in self.files if file.language)])
        return {
            language: Lexicon(language, [file for file in self.files if file.language in (language, None)])
            for language in languages
        }

    def read(self, text: str) -> list[Sentence]:
        """The sentences of a text, each read in its own language."""
        return list(self._cached_text(text))

    def read_only(self, wanted: re.Pattern[str], text: str) -> list[Sentence]:
        """As `read`, but only the sentences in which the pattern is found."""
        if not (sentences := list(filter(wanted.search, split_sentences(text)))):
            return []
        usual = self._language(text[:600], _DEFAULT_LANGUAGE)
        return [self._cached_sentence(sentence, usual) for sentence in sentences]

    def _text(self, text: str) -> list[Sentence]:
        usual = self._language(text[:600], _DEFAULT_LANGUAGE)
        return [self._cached_sentence(sentence, usual) for sentence in split_sentences(text)]

    def name_terms(self, name: str) -> tuple[Term, ...]:
        """The words of a name from code, such as a tool's or a field's, with their meanings in any language."""
        return self._cached_name(name[:_CACHED_LENGTH])

    def matches_anywhere(self, kind: str, words: str) -> bool:
        """Whether a pattern of that kind matches in any language."""
        return self._every_language.find(kind, words) is not None

    def find_anywhere(self, kind: str, words: str) -> tuple[int, int] | None:
        """Where it does, in words from the start."""
        return self._every_language.find(kind, words)

    def is_summary(self, message: str) -> bool:
        """Whether it opens as one that a framework wrote in the place of earlier turns."""
        return self.matches_anywhere("summaries", message[:80].lower())

    def negates(self, words: list[str]) -> bool:
        """Whether these words end in a negation of any language. An apostrophe counts as a space."""
        lexicon = self._every_language
        spelt = [*words[-1:], *lexicon.spellings.get("'".join(words), ())[-1:]]
        return any("negations" in (lexicon.classes.at([word], 0) or (0, ()))[1] for word in spelt)

    @cached_property
    def _every_language(self) -> Lexicon:
        return Lexicon("", self.files)

    @cached_property
    def results(self) -> dict[str, frozenset[str]]:
        """The lists of `Results`, spelt as `name_words` spells them."""
        return {
            key: frozenset(name_words(word) for file in self.files for word in listed(getattr(file.results, key)))
            for key in Results.model_fields
        }

    @cached_property
    def labels(self) -> dict[str, str]:
        """The scorecard's field for each label."""
        tables = (file.fields for file in self.files)
        return {name_words(label): name for table in tables for name in table for label in listed(table[name])}

    @cached_property
    def alternatives(self) -> dict[str, frozenset[str]]:
        """For each group or period, those that it rules out."""
        found: dict[str, frozenset[str]] = {}
        for names in (frozenset(listed(names)) for file in self.files for names in file.alternatives):
            for name in names:
                found[name] = found.get(name, frozenset()) | names - {name}
        return found

    @cached_property
    def actions(self) -> frozenset[str]:
        return frozenset(name for file in self.files for name in file.actions)

    @cached_property
    def verbs(self) -> frozenset[str]:
        return self.actions.union(*(file.lookups for file in self.files))

    @cached_property
    def searches(self) -> frozenset[str]:
        return frozenset(name for file in self.files for name in listed(file.searches))

    @cached_property
    def errands(self) -> frozenset[str]:
        return frozenset(name for file in self.files for name in listed(file.errands))

    @cached_property
    def _languages_of(self) -> dict[str, list[str]]:
        """For each common word, the languages that have it."""
        found: dict[str, list[str]] = {}
        for file in self.files:
            words = file.words
            common = (words.function, words.determiners, words.subjects, words.fillers, words.negations)
            marks = (words.conjunctions, words.restrictions, words.exclusions, words.breaks, *file.actions.values())
            for word in (fold(word) for group in (*common, *marks) for word in listed(group)):
                if file.language and file.language not in found.setdefault(word, []):
                    found[word].append(file.language)
        return found

    def _language(self, text: str, usual: str, lead: int = 1) -> str:
        """The language with most words in the text, if it is ahead of the usual one by `lead`."""
        languages = self._languages_of
        votes = [language for word in _WORD.findall(fold(text)) if word in languages for language in languages[word]]
        best = max(self.lexicons, key=votes.count)
        return best if votes.count(best) >= votes.count(usual) + lead else usual

    def _sentence(self, text: str, usual: str) -> Sentence:
        lexicon = self.lexicons[self._language(text[:600], usual, lead=2)]
        if lexicon.language not in self._quantities:
            self._quantities[lexicon.language] = QuantityReader(lexicon)
        tokens = self._quantities[lexicon.language].merge(tokenize(text, lexicon), text)
        annotate(tokens, lexicon)
        return Sentence(text, tokens, split_clauses(tokens, lexicon), lexicon)

    def _name(self, name: str) -> tuple[Term, ...]:
        terms = []
        default = self.lexicons[_DEFAULT_LANGUAGE]
        classes = {word: (default.classes.at([word], 0) or (0, ()))[1] for word in name_words(name).split()}
        words = [word for word in classes if len(word) > 1 and "function" not in classes[word]]
        # "customer" names a field by itself, and the "note" in "delivery_note" adds nothing.
        for word in words[:1] + [word for word in words[1:] if "vague" not in classes[word]]:
            readings = [
                lexicon.term(word, (lexicon.groups.at([lexicon.stem(word)], 0) or (0, frozenset[str]()))[1])
                for lexicon in self.lexicons.values()
            ]
            # Names are mostly English, so another language is asked only about a word that English lacks.
            known = next((term for term in readings if term.groups), None)
            terms.append(known or Term(word, frozenset().union(*(term.keys for term in readings))))
        return tuple(terms)
