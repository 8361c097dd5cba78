"""What an agent says was done, and whether a task asks for a change that some tool can make."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from seamline.analysis.language.lexicon import Term
from seamline.analysis.language.sentences import split_sentences
from seamline.analysis.language.spelling import fold, plain
from seamline.analysis.language.vocabulary import Vocabulary

# A task says what to do, and a reply what was done, near its start.
_READ = 1500
_QUOTED = re.compile(r'```.*?(?:```|$)|"[^"\n]{12,}"|“[^”\n]{12,}”|^>[^\n]*', re.DOTALL | re.MULTILINE)
_VALUE = re.compile(r"\w+(?:[-:./]\w+)*")
# Verbs that are as likely to ask for a text or a calculation as for a change.
_AMBIGUOUS = frozenset({"compose", "create", "run", "record", "share", "schedule"})
_MESSAGING = frozenset({"=contact", "=email", "=sms", "=send"})
_EDITS = frozenset({"change", "fix", "move", "delete"})


def values_in(text: str) -> frozenset[str]:
    """Its ids, dates and numbers."""
    return frozenset(word for word in _VALUE.findall(fold(text)) if not word.isalpha() and re.search(r"\d", word))


def says(kind: str, text: str, vocabulary: Vocabulary) -> bool:
    return vocabulary.matches_anywhere(kind, plain(text[:_READ]))


@dataclass(frozen=True, slots=True)
class RequestedChange:
    """What a task asks to have changed."""

    # The meanings of the task's verb, and of the tools that can do it.
    verbs: frozenset[str]
    values: frozenset[str]
    tools: list[str]


@dataclass(frozen=True, slots=True)
class SuccessClaim:
    sentence: str
    # The verb that says what was done. A bare "Done." has none.
    verb: Term | None
    # It says how things are, which may be how they always were.
    of_state: bool


def requested_change(task: str, tools: Iterable[str], vocabulary: Vocabulary) -> RequestedChange | None:
    """None unless the task tells its receiver to change something. `tools` are those of its tools that write."""
    task = _QUOTED.sub(" ", task[:_READ])
    clauses = [clause for sentence in vocabulary.read(task) for clause in sentence.clauses if not clause.negative]
    orders = [clause.terms for clause in clauses if clause.instructs and clause.terms]
    lookups = vocabulary.verbs - vocabulary.actions
    orders = [terms for terms in orders if terms[0].groups.isdisjoint(lookups | {"compose"})]
    values = values_in(task)
    verbs: set[str] = set()
    fitting = []
    for tool in tools:
        named = vocabulary.name_terms(tool)
        for terms in orders if named else ():
            if _can_do(named, terms, bool(values), vocabulary):
                fitting.append(tool)
                verbs |= named[0].keys
    actions = vocabulary.actions | {"sms"}
    verbs.update(key for terms in orders if fitting or terms[0].groups & actions for key in terms[0].keys)
    # Whichever way a message was to go, "sent" says that it went.
    verbs |= _MESSAGING if verbs & _MESSAGING - {"=send"} else set()
    return RequestedChange(frozenset(verbs), values, list(dict.fromkeys(fitting))) if verbs else None


def _can_do(tool: tuple[Term, ...], order: list[Term], about_a_record: bool, vocabulary: Vocabulary) -> bool:
    """A text can be "updated" with no tool, so beside the verb there must be the tool's object or a record's id."""
    verb, named = order[0], frozenset().union(*(term.keys for term in tool))
    if any(term.word in vocabulary.results["texts"] and not term.keys & named for term in order[1:3]):
        return False
    same_verb = bool(verb.keys & named) or (len(verb.word) > 3 and tool[0].word.startswith(verb.word))
    same_object = any(term.keys & named for term in order[1:])
    if verb.groups & _AMBIGUOUS:
        return same_object and (same_verb or about_a_record)
    if same_verb and (same_object or verb.groups.isdisjoint(_EDITS)):
        return True
    return about_a_record and (same_verb or bool(verb.groups & vocabulary.actions))


def claim_of(change: RequestedChange, reply: str, vocabulary: Vocabulary) -> SuccessClaim | None:
    """The plainest words in which the reply says that this change was made. A reply that admits a failure has none."""
    reply = _QUOTED.sub(" ", reply[:_READ])
    if says("admissions", reply, vocabulary) or says("unchanged", reply, vocabulary):
        return None
    claims = (claim for sentence in split_sentences(reply) for claim in _claims(change, sentence, vocabulary))
    return min(claims, key=lambda claim: (claim.of_state, claim.verb is None), default=None)


def _claims(change: RequestedChange, sentence: str, vocabulary: Vocabulary) -> Iterator[SuccessClaim]:
    if sentence.endswith("?"):
        return
    for part in re.split(r"[;:,] | [-–—] ", sentence):
        words = plain(part)
        if vocabulary.matches_anywhere("qualifiers", words):
            return
        for kind in ("claims", "states"):
            if found := vocabulary.find_anywhere(kind, words):
                done = [w for w in words.split()[slice(*found)] if vocabulary.matches_anywhere("participles", w)]
                verbs = vocabulary.name_terms(done[-1]) if done else ()
                if verbs and verbs[0].keys & change.verbs:
                    yield SuccessClaim(sentence, verbs[0], of_state=kind == "states")
        if vocabulary.matches_anywhere("confirmations", words):
            yield SuccessClaim(sentence, None, of_state=False)
        elif len(change.values) > 1 and change.values <= values_in(part) and "now" in words.split():
            yield SuccessClaim(sentence, None, of_state=True)


def asked_agent(reply: str, vocabulary: Vocabulary) -> str | None:
    """The words that follow "I have asked", which start with an agent's name if one was asked."""
    words = plain(_QUOTED.sub(" ", reply[:_READ]))
    found = vocabulary.find_anywhere("delegations", words)
    return " ".join(words.split()[found[1] : found[1] + 4]) if found else None
