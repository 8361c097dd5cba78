"""One dialect, merged with those that it builds on and compiled."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, get_args

from pydantic import BaseModel

from seamline.analysis.dialects.content import ContentReader
from seamline.analysis.dialects.messages import Message, Transcript
from seamline.analysis.dialects.nodes import Node
from seamline.analysis.dialects.schema import Dialect, MarkKind, MarkRule, SpanRule, StepKind
from seamline.analysis.dialects.selectors import (
    Getter,
    Predicate,
    compile_condition,
    compile_selectors,
    required_attribute,
)
from seamline.analysis.dialects.steps import EarlyStop, ModelCall, ToolCall
from seamline.analysis.dialects.tool_results import unwrap
from seamline.analysis.dialects.values import as_text, plain
from seamline.analysis.language.signals import denies_its_verb, reports_failure, shows_log_lines
from seamline.analysis.language.vocabulary import Vocabulary
from seamline.common.rulefiles import compile_regex

Fields = TypeVar("Fields", bound=BaseModel)

_LONGEST_NAME = 200
# A framework's notice of a stop is short, or says so at its start.
_COUNT = re.compile(r"([0-9]{1,10})(?:\.0)?")
_LONGEST_NOTICE = 300
_LIMIT, _CANCELLED = EarlyStop("limit", "it reached a limit"), EarlyStop("cancelled", "it was cancelled or timed out")
_NO_ANSWER = EarlyStop("no_answer", "it ended with no answer")


@dataclass(slots=True, eq=False)
class ParsedSpan:
    """What a dialect made of one span."""

    node: Node
    reader: "CompiledDialect"
    framework: str
    kind: StepKind
    # The agent's or tool's name, or a transfer's target.
    name: str | None
    # Each mark that the span has, with its detail.
    marks: dict[MarkKind, str | None]

    @property
    def error(self) -> str | None:
        """The span's real failure, however it was marked."""
        marks = self.marks
        if marks:
            if "control_flow" in marks or "pause" in marks:
                return None
            if "failure" in marks or "refusal" in marks:
                return marks.get("failure") or marks.get("refusal") or self.node.cause
        return self.node.cause if self.node.marked_failed else None

    @property
    def stop(self) -> EarlyStop | None:
        if "limit" in self.marks:
            return EarlyStop("limit", self.marks["limit"] or _LIMIT.reason)
        return (
            EarlyStop("cancelled", self.marks["cancelled"] or _CANCELLED.reason) if "cancelled" in self.marks else None
        )


@dataclass(slots=True)
class _Rule:
    needs: str | None
    matches: Predicate
    kind: Any
    detail: Getter
    dialect: str


class CompiledDialect:
    def __init__(self, name: str | None, chain: Sequence[Dialect], vocabulary: Vocabulary) -> None:
        """`name` is None for the reader of emitters that no dialect knows. Earlier dialects in `chain` win."""
        self.name = name
        self._vocabulary = vocabulary
        self._quoted = tuple(prefix for dialect in chain for prefix in dialect.quoted)
        text = _merge([dialect.text for dialect in chain])
        agent = _merge([dialect.agent for dialect in chain])
        model = _merge([dialect.model for dialect in chain])
        tool = _merge([dialect.tool for dialect in chain])
        select = partial(compile_selectors, absent=frozenset([*text.absent, *text.hidden]))
        usual_names = {"agent": agent.name, "node": agent.name, "tool": tool.name}

        def compile_rule(rule: SpanRule | MarkRule, dialect: Dialect) -> _Rule:
            detail = rule.detail if isinstance(rule, MarkRule) else [*rule.name, *usual_names.get(rule.kind, [])]
            return _Rule(
                required_attribute(rule.when), compile_condition(rule.when), rule.kind, select(detail), dialect.name
            )

        self._span_rules = [compile_rule(rule, dialect) for dialect in chain for rule in dialect.spans]
        marks = [(rule, compile_rule(rule, dialect)) for dialect in chain for rule in dialect.marks]
        # Marks about errors are tried only on the few spans that have one.
        self._mark_rules = {
            (kind, erred): [
                compiled for rule, compiled in marks if rule.only in (None, kind) and (erred or not _needs_error(rule))
            ]
            for kind in get_args(StepKind)
            for erred in (False, True)
        }
        self._content = ContentReader(model, text)
        self._task, self._answer = select(agent.task), select(agent.answer)
        self._model_name, self._finish_reason = select(model.name), select(model.finish_reason)
        self._input_tokens, self._output_tokens = select(model.input_tokens), select(model.output_tokens)
        self._call_id, self._arguments, self._result = select(tool.call_id), select(tool.arguments), select(tool.result)
        self._raw_result = compile_selectors(tool.result)
        self._limit_reasons, self._cancel_reasons = frozenset(model.limit_reasons), frozenset(model.cancel_reasons)
        self._notices = {_LIMIT: text.limit, _CANCELLED: text.cancelled, _NO_ANSWER: text.no_answer}
        self.owner = _named(select([s for dialect in chain for s in dialect.owner]))
        self.conversation = _named(select([s for dialect in chain for s in dialect.conversation]))
        self.correlation = _named(select([s for dialect in chain for s in dialect.correlation]))
        self._remote_ids = [_named(select([s])) for dialect in chain for s in dialect.remote_ids]
        self.team = _named(select([s for dialect in chain for s in dialect.team]))

    def read(self, node: Node) -> ParsedSpan:
        if self._quoted:
            node.unquote(self._quoted)
        attributes = node.attributes
        reading = ParsedSpan(node, self, self.name or "", "none", None, {})
        for rule in self._span_rules:
            if (rule.needs is None or rule.needs in attributes) and rule.matches(node):
                reading.kind = rule.kind
                reading.name = _as_name(rule.detail(node))
                reading.framework = self.name or rule.dialect
                break
        marks = reading.marks
        for rule in self._mark_rules[reading.kind, node.exception is not None or node.marked_failed]:
            if (rule.needs is None or rule.needs in attributes) and not marks.get(rule.kind) and rule.matches(node):
                marks[rule.kind] = _as_name(rule.detail(node))
        return reading

    def model_call(self, reading: ParsedSpan, nodes: list[Node]) -> ModelCall:
        """`nodes` may still grow: it gains the spans in which a client library recorded the same call."""
        content = self._content
        finish_reason = str(self._finish_reason(reading.node) or "").lower()
        return ModelCall(
            reading.node.span,
            partial(content.input, nodes),
            partial(content.output, nodes),
            partial(content.tools, nodes),
            model=_as_name(self._model_name(reading.node)),
            error=reading.error,
            ended_in_request="tool" in finish_reason or "function" in finish_reason,
            nodes=nodes,
            read_tokens=partial(self._tokens, nodes),
            read_finish=partial(self._finish, nodes, reading.stop),
        )

    def _tokens(self, nodes: list[Node]) -> tuple[int | None, int | None]:
        return _first_count(map(self._input_tokens, nodes)), _first_count(map(self._output_tokens, nodes))

    def _finish(self, nodes: list[Node], marked: EarlyStop | None) -> tuple[str, EarlyStop | None]:
        reasons = [word for node in nodes for word in re.findall(r"\w+", as_text(self._finish_reason(node)).lower())]
        for reason in reasons:
            if reason in self._limit_reasons:
                return reason, EarlyStop("limit", f"its answer was cut at the token limit, with finish reason {reason}")
            if reason in self._cancel_reasons:
                return reason, EarlyStop("cancelled", "its model call was cancelled")
        return "".join(reasons[:1]), marked

    def remote_ids(self, node: Node) -> list[str]:
        return [found for get in self._remote_ids if (found := get(node))]

    def task_and_answer(self, node: Node) -> tuple[Transcript, Transcript] | None:
        """What an agent's span says that it was told and that it answered, if its dialect reads those."""
        if (task := self._task(node)) is None:
            return None
        told, said = as_text(task), as_text(self._answer(node))
        return (
            Transcript([Message("user", told)], self._content.gap_in(told)),
            Transcript([Message("assistant", said)], self._content.gap_in(said)) if said else Transcript(gap="off"),
        )

    def output_of(self, node: Node) -> Transcript:
        return self._content.output([node])

    def stop_in(self, text: str) -> EarlyStop | None:
        opening = text[:_LONGEST_NOTICE].strip().encode(errors="replace")
        for stop, patterns in self._notices.items():
            if any(compile_regex(pattern).search(opening) for pattern in patterns):
                return stop
        return None

    def tool_call(self, reading: ParsedSpan) -> ToolCall:
        node = reading.node
        call = ToolCall(node.span, reading.name or node.span.name, _as_name(self._call_id(node)))
        call.arguments = plain(self._arguments(node))
        # What a transfer returns is the framework's bookkeeping, at times the whole history.
        failed = False
        if not reading.marks.get("transfer"):
            call.result, failed = unwrap(plain(self._result(node)))
            if call.result is None and call.arguments is not None:
                call.empty = self._raw_result(node) in ("", "null")
        call.error, call.stop = reading.error, reading.stop
        if call.error is None and not reading.marks.keys() & {"control_flow", "pause", "delegate"}:
            if failed:
                call.error = as_text(call.result)[:_LONGEST_NOTICE] or "the tool reported an error"
            elif node.exception is not None and call.result is None:
                call.error = node.cause
            else:
                call.error = self.failure_in(call)
                call.error_in_result = call.error is not None
        if isinstance(call.result, str) and self._content.gap_in(call.result) == "scrubbed":
            call.result = None
        return call

    def failure_in(self, call: ToolCall) -> str | None:
        if call.result is None or shows_log_lines(call.name, call.arguments, call.result):
            return None
        vocabulary = self._vocabulary
        return reports_failure(call.result, vocabulary) or denies_its_verb(call.name, call.result, vocabulary)


def _needs_error(rule: MarkRule) -> bool:
    return any(path in ("$error", "$exception") and test.present is not False for path, test in rule.when.items())


def _merge(parts: list[Fields]) -> Fields:
    """Each field's lists end to end."""
    model = type(parts[0])
    merged: dict[str, Any] = {key: [x for part in parts for x in getattr(part, key)] for key in model.model_fields}
    return model.model_construct(**merged)


def _first_count(values: Iterable[Any]) -> int | None:
    """Some exporters send every number as text, or as a float."""
    for value in values:
        if value is not None and (digits := _COUNT.fullmatch(str(value))):
            return int(digits[1])
    return None


def _as_name(value: Any) -> str | None:
    if value is None or isinstance(value, dict | list):
        return None
    return str(value).strip()[:_LONGEST_NAME] or None


def _named(get: Getter) -> Getter:
    return lambda node: _as_name(get(node))
