"""What a tool call does, by the scorecard's lists. One shell tool runs many commands, and each counts by itself."""

import re
from functools import lru_cache
from typing import Literal

from seamline.analysis.contracts.patterns import matches
from seamline.analysis.dialects.steps import ToolCall
from seamline.analysis.scorecard.schema import Scorecard
from seamline.common.rulefiles import compile_regex

# "other" may or may not change something.
ToolKind = Literal["reading", "checking", "repeatable", "writing", "other"]

_NAMESPACE_END = re.compile(r"__|[./:]")
_COMMAND_KEYS = ("command", "cmd", "commands", "command_line", "script")
_SHELL = re.compile(r"shell|bash|command|terminal|exec|cmd|ssh|kubectl|cli|^run$|^sh$", re.IGNORECASE)
_SEPARATOR = re.compile(r"&&|\|\|?|[;\n]")
_QUOTED = re.compile(r"'[^'\n]*'|\"[^\"\n]*\"")
_PREFIX = re.compile(
    r"(?:sudo +|time +|timeout +\d+\w? +|\w+=\S* +|(?:ba|z)?sh +-l?c +['\"]?|(?:uv|poetry) run +|npx +)*"
)
_REDIRECTION = re.compile(r"(?<![\d&])>+ *(?!/dev/null|&)[^\s>]")
_LONGEST_COMMAND = 2000


def bare_name(tool: str) -> str:
    """Without the prefix of the server or plugin that provides it."""
    return _NAMESPACE_END.split(tool)[-1] or tool


def commands_of(call: ToolCall) -> list[str]:
    """The commands that a shell tool was given, or none for any other tool."""
    if not isinstance(call.arguments, dict) or not _SHELL.search(call.name):
        return []
    line = next((call.arguments[key] for key in _COMMAND_KEYS if call.arguments.get(key)), "")
    if not line and len(call.arguments) == 1:
        (line,) = call.arguments.values()
    if isinstance(line, list):
        line = ("\n" if "commands" in call.arguments else " ").join(map(str, line))
    line = _PREFIX.sub("", str(line)[:_LONGEST_COMMAND].strip(), count=1)
    line = _QUOTED.sub(lambda quoted: re.sub(r"[&|;>]", " ", quoted[0]), line)
    return [_PREFIX.sub("", part.strip(), count=1) for part in _SEPARATOR.split(line) if part.strip()]


class ToolKinds:
    def __init__(self, scorecard: Scorecard) -> None:
        self._commands = scorecard.commands
        self._reporting = tuple(scorecard.reporting_tools)
        self._lists: dict[ToolKind, tuple[str, ...]] = {
            "reading": tuple(scorecard.reading_tools),
            "checking": tuple(scorecard.checking_tools),
            "repeatable": tuple(scorecard.repeatable_tools),
            "writing": tuple(scorecard.writing_tools),
        }

    def reports(self, tool: str) -> bool:
        return _listed(tool, self._reporting)

    def reads(self, tool: str) -> bool:
        return self.of_name(tool) == "reading"

    def of(self, call: ToolCall) -> ToolKind:
        kinds = [self.of_command(command) for command in commands_of(call)]
        order: tuple[ToolKind, ...] = ("writing", "other", "checking", "reading")
        return next((kind for kind in order if kind in kinds), None) or self.of_name(call.name)

    def of_command(self, command: str) -> ToolKind:
        text = command.encode(errors="replace")
        for kind in ("checking", "reading", "writing"):
            if any(compile_regex(pattern).match(text) for pattern in self._commands.get(kind, ())):
                return "other" if kind == "reading" and _REDIRECTION.search(command) else kind
        return "other"

    def of_name(self, tool: str) -> ToolKind:
        return next((kind for kind, patterns in self._lists.items() if _listed(tool, patterns)), "other")


@lru_cache(maxsize=8192)
def _listed(tool: str, patterns: tuple[str, ...]) -> bool:
    return any(matches(pattern, name) for name in (tool, bare_name(tool)) for pattern in patterns)
