"""A stored run with all that is needed to score it somewhere else."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from seamline.analysis.results.questions import Answer
from seamline.analysis.results.runs import RunResult
from seamline.analysis.rules import Rules
from seamline.analysis.runs.exchanges import Exchange
from seamline.analysis.runs.traces import read_traces
from seamline.store.conversations import exchanges_before
from seamline.store.interface import Store
from seamline_collector.decoding import decode_request
from seamline_collector.encoding import encode_logs, encode_traces
from seamline_collector.records import Batch


@dataclass(slots=True)
class LabelledRun:
    result: RunResult
    # OTLP export requests in protobuf.
    traces: bytes
    logs: bytes
    answers: dict[str, Answer]
    # The earlier turns under its conversation's id.
    earlier: list[Exchange] = field(default_factory=list)

    def batch(self) -> Batch:
        spans = decode_request(self.traces, "traces", "protobuf").batch.spans
        return Batch(spans, decode_request(self.logs, "logs", "protobuf").batch.logs)


def whole_records(store: Store, run: RunResult) -> Batch | None:
    """None if some of the run's spans have expired."""
    records = store.records(run.trace_ids)
    return records if len(records.spans) >= run.spans else None


def labelled_run(
    store: Store, run: RunResult, answers: Mapping[str, Answer], rules: Rules | None = None
) -> LabelledRun | None:
    if (records := whole_records(store, run)) is None:
        return None
    traces = read_traces(records, rules.dialects, vocabulary=rules.vocabulary) if rules else []
    earlier = exchanges_before(store.work, traces)
    return LabelledRun(run, encode_traces(records.spans), encode_logs(records.logs), dict(answers), earlier)
