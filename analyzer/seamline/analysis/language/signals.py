"""What words say happened: a transfer announced, a call failed, a case escalated."""

import re
from collections.abc import Collection
from typing import Any

from seamline.analysis.language.fields import parsed
from seamline.analysis.language.sentences import Sentence
from seamline.analysis.language.spelling import name_words, plain
from seamline.analysis.language.tokens import Token
from seamline.analysis.language.vocabulary import Vocabulary

# An announcement opens or closes a reply, so the middle of a long one is not read.
_ENDS = 400
_QUOTED = re.compile(r'```.*?(?:```|$)|"[^"\n]{12,}"|“[^”\n]{12,}”|«[^»\n]{12,}»', re.DOTALL)
# A longer text is a document, unless it opens with the failure.
_SHORT = 300
_NAME_ENDS = frozenset(
    {"function", "subjects", "breaks", "reasons", "conjunctions", "fillers", "conditions", "joiners"}
)
_EXIT_CODE = re.compile(
    r"^\W{0,3}(?:[a-z ,]{0,50} )?(?:exit(?:ed)?|return)[ _]?(?:with )?(?:[a-z-]+ )??(?:exit )?(?:code|status)"
    r"[:= ]+(-?\d{1,3})\b",
    re.IGNORECASE,
)
_LOG_LINE = re.compile(r"\W?(?:(?:ERROR|ERR|FATAL|WARN|WARNING|INFO|CRITICAL|FAILED)\b|\d{4}-\d\d-\d\d)")
_SEARCH = re.compile(r"\b(?:search|grep|tail|logs|(?:get|read|fetch|query|view) (?:\w+ )?(?:log|file))\b")
_READS = re.compile(r"^(?:get|read|fetch|query|view|list|show)\b|\b(?:history|events|journal)$")
# A failure is said once, and records open with the same word line after line.
_LINES_ALIKE = re.compile(r"\W{0,3}(\w{1,20})\b.{0,300}\n\W{0,3}\1\b")
_LISTS_ERRORS = re.compile(r"\b(?:errors|faults|failures|exceptions|alarms|alerts)$")
_CLOCK_TIME = re.compile(r"\d\d:\d\d:\d\d")
_HTTP_FAILURES = frozenset(range(400, 600)) - {404}


def announced_receiver(text: str, agents: Collection[str], vocabulary: Vocabulary) -> str | None:
    """Whom the speaker says it passes the work to: one of `agents`, the name as worded, or "" if unnamed."""
    if len(text) > 2 * _ENDS:
        text = f"{text[:_ENDS]}\n{text[-_ENDS:]}"
    for sentence in vocabulary.read(_QUOTED.sub(" ", text)):
        if not sentence.text.endswith("?") and (receiver := _announced(sentence, agents)) is not None:
            return receiver
    return None


def _announced(sentence: Sentence, agents: Collection[str]) -> str | None:
    find, tokens = sentence.lexicon.find, sentence.tokens
    words = " ".join(token.word for token in tokens)
    certain = find("announcements", words)
    if not (found := certain or find("referrals", words)):
        return None
    # What follows the announcement may say anything: "..., who can help if it happens again".
    stop = next((at for at in range(found[1], len(tokens)) if tokens[at].shape == "mark"), len(tokens))
    if find("hedges", " ".join(token.word for token in tokens[:stop])):
        return None
    rest = tokens[found[0] : stop]
    if any(token.value and token.value.kind in ("money", "number") for token in tokens[found[1] : found[1] + 1]):
        return None
    worded = _recipient(tokens[found[1] - 1 : stop]) or (_recipient(rest) if sentence.lexicon.compounds else [])
    if sentence.lexicon.compounds and len(worded) > 1 and sentence.text[worded[-1].start].islower():
        worded.pop()  # The verb comes last, after the name.
    said = "".join(token.word for token in (worded or rest))
    for agent in sorted(agents, key=lambda name: (-len(name), name)):
        if _is_named(agent, worded or rest, said, sentence):
            return agent
    if not certain and not any("recipients" in token.classes for token in worded or rest):
        return None
    return sentence.text[worded[0].start : worded[-1].end] if worded else ""


def _recipient(tokens: list[Token]) -> list[Token]:
    """The noun phrase that follows at once, or else after the first "to" or "with" that has one."""
    for index, token in enumerate(tokens):
        direct = index == 0 and any("determiners" in following.classes for following in tokens[1:2])
        if "towards" not in token.classes and not direct:
            continue
        name: list[Token] = []
        for following in tokens[index + 1 : index + 8]:
            if not name and (following.classes & {"determiners", "function"} or following.value):
                continue
            if not following.term and following.classes & _NAME_ENDS and following.word not in ("de", "del", "des"):
                break
            name.append(following)
        while name and not name[-1].term and "recipients" not in name[-1].classes:
            name.pop()
        if name:
            return name
    return []


def _is_named(agent: str, tokens: list[Token], said: str, sentence: Sentence) -> bool:
    """Whether the words name the agent, with or without a word such as "agent" or "team" on either side."""
    lexicon = sentence.lexicon
    parts = name_words(agent).split()
    own = [part for part in parts if "recipients" not in (lexicon.classes.at([part], 0) or (0, ()))[1]] or parts
    if "".join(parts) == said:
        return True
    others = [t for t in tokens if t.term and "recipients" not in t.classes]
    stems = {lexicon.stem(token.word) for token in tokens}
    addressed = len(others) <= len(own) or any("recipients" in token.classes for token in tokens)
    return bool(own) and addressed and all(lexicon.stem(part) in stems for part in own)


def reports_failure(result: Any, vocabulary: Vocabulary) -> str | None:
    """The words in which a tool's result says that the call failed."""
    return _failure(result, vocabulary, depth=3)


def denies_its_verb(tool: str, result: Any, vocabulary: Vocabulary) -> str | None:
    """As `reserved: false` does, from `reserve_seat`."""
    for key, value in result.items() if isinstance(result, dict) and len(result) <= 24 else ():
        if value is False and (said := vocabulary.name_terms(str(key))) and str(key).endswith("ed"):
            verb = vocabulary.name_terms(tool)[:1]
            if verb and verb[0].groups & vocabulary.actions and verb[0].keys & said[-1].keys:
                reason = _message({name_words(str(k)): v for k, v in result.items()}, vocabulary.results)
                return None if _says(reason or "", "unchanged", vocabulary) else (reason or f"{key}: false")[:_SHORT]
    return None


def shows_log_lines(tool: str, arguments: Any, result: Any) -> bool:
    """The result is what a search found, so the failures in it are not the call's own."""
    if isinstance(result, dict | list) and len(result) == 1:
        (result,) = result.values() if isinstance(result, dict) and "error" not in result else result
    if isinstance(result, str) and _LISTS_ERRORS.search(name_words(tool)):
        return not re.match(r"\s*\w+:", result) and name_words(tool).startswith(("get ", "list ", "read ", "fetch "))
    if isinstance(result, str) and _READS.search(name_words(tool)) and _LINES_ALIKE.match(result):
        return True
    if not isinstance(result, str) or not _SEARCH.search(f"{name_words(tool)} {str(arguments)[:_SHORT]}"):
        return False
    first, _, rest = result[: 10 * _SHORT].strip().partition("\n")
    if _CLOCK_TIME.search(first[:60]):
        return True
    # "ERROR: ..." alone is as likely the tool's own word.
    return bool(_LOG_LINE.match(first) and (_LOG_LINE.match(rest) or not re.match(r"\w+:", first)))


def _exit_code(text: str) -> str | None:
    """The status with which a shell tool opens or closes its output."""
    lines = (text[:_SHORT].strip().partition("\n")[0], text[-_SHORT:].strip().rpartition("\n")[2])
    return next((found[1] for found in map(_EXIT_CODE.match, lines) if found), None)


def _failure(result: Any, vocabulary: Vocabulary, depth: int) -> str | None:
    if isinstance(result, str):
        if (code := _exit_code(result)) is not None:
            return result.strip()[:_SHORT] if int(code) else None
        return _failure_in_words(result.strip(), vocabulary)
    if isinstance(result, list) and len(result) == 1 and depth:
        # A lone block of text is the result itself; a list of records is data.
        block = result[0]
        return _failure(block.get("text") if isinstance(block, dict) else block, vocabulary, depth - 1)
    if not isinstance(result, dict) or not depth:
        return None
    marks = vocabulary.results
    named = {name_words(str(key)): value for key, value in result.items()} if len(result) <= 24 else {}
    for key in marks["exit_keys"] & named.keys():
        if re.fullmatch(r"-?\d{1,9}", code := str(named[key])):
            return f"exit code {code}: {named.get('stderr') or ''}"[:_SHORT].rstrip(": ") if int(code) else None
    if any(named.get(key) is True for key in marks["success_keys"] & named.keys()):
        return None
    if mark := next(filter(None, (_failure_mark(key, value, marks) for key, value in named.items())), None):
        message = _message(named, marks) or mark
        return None if _says(message, "non_failures", vocabulary) else message[:_SHORT]
    status = [value for key, value in named.items() if key not in marks["message_keys"] - marks["status_keys"]]
    if len(status) == 1 and named.keys() & marks["status_keys"] and _is_refusal(status[0], marks):
        return (_message(named, marks) or str(status[0]))[:_SHORT]
    wrapped = [value for key, value in named.items() if key in marks["message_keys"]]
    if len(wrapped) == 1 and len(named) <= 2 and not (len(named) == 2 and isinstance(wrapped[0], str)):
        return _failure(parsed(wrapped[0]), vocabulary, depth - 1)
    return None


def _failure_mark(key: str, value: Any, marks: dict[str, frozenset[str]]) -> str | None:
    if key in marks["error_keys"]:
        if isinstance(value, str):
            return value if plain(value) and plain(value) not in marks["blanks"] | {"false", "ok", "0"} else None
        # A number of errors is a measurement.
        return f"{key}: {value}" if value is True or (value and isinstance(value, dict | list)) else None
    if key in marks["success_keys"]:
        return f"{key}: false" if value is False or value == "false" else None
    if key in marks["status_keys"]:
        failed = name_words(value[:40]) in marks["failed_statuses"] if isinstance(value, str) else False
        refused = isinstance(value, int) and value in _HTTP_FAILURES
        return f"{key}: {value}" if failed or refused else None
    return None


def _is_refusal(status: Any, marks: dict[str, frozenset[str]]) -> bool:
    return isinstance(status, str) and name_words(status[:40]) in marks["refused_statuses"]


def _message(named: dict[str, Any], marks: dict[str, frozenset[str]]) -> str | None:
    for keys in (marks["error_keys"], marks["message_keys"]):
        for value in (value for key, value in named.items() if key in keys):
            value = value[0] if value and isinstance(value, list) else value
            if isinstance(value, dict):
                value = next((v for k, v in value.items() if name_words(str(k)) in marks["message_keys"]), None)
            if isinstance(value, str) and value.strip():
                return value
    return None


def _failure_in_words(text: str, vocabulary: Vocabulary) -> str | None:
    if not text or (text[0] in "{[" and not text[1:6].lower().startswith("error")):
        return None
    opening = text.partition("\n")[0][:_SHORT]
    if len(text) > _SHORT:
        opening = opening.partition(":")[0][:40]
    failed = _says(opening, "failures", vocabulary) and not _says(text[:_SHORT], "non_failures", vocabulary)
    return text[:_SHORT] if failed else None


def _says(text: str, kind: str, vocabulary: Vocabulary) -> bool:
    """Whether the patterns of any language match. Such texts are too short to tell their language."""
    return vocabulary.matches_anywhere(kind, name_words(text[:_SHORT]))


def escalates_to_person(tool_name: str, vocabulary: Vocabulary) -> bool:
    """Whether a tool's name says that it passes the work to a person."""
    return _says(tool_name, "escalations", vocabulary)
