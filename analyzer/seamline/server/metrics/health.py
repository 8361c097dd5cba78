"""The service's own health as metrics, read from its parts at each scrape."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from seamline.alerts.service import AlertService
from seamline.grading.grader.service import Grader
from seamline.server.scheduler.loop import Scheduler
from seamline.store.interface import Store, StoreUnavailable
from seamline_collector.counters import Counts


def counter(name: str, meaning: str, values: Mapping[Any, float] | float, labels: Sequence[str] = ()) -> Metric:
    return _fill(CounterMetricFamily(f"seamline_{name}", meaning, labels=labels), values)


def gauge(name: str, meaning: str, values: Mapping[Any, float] | float, labels: Sequence[str] = ()) -> Metric:
    return _fill(GaugeMetricFamily(f"seamline_{name}", meaning, labels=labels), values)


def _fill(family: CounterMetricFamily | GaugeMetricFamily, values: Mapping[Any, float] | float) -> Metric:
    for key, value in (values if isinstance(values, Mapping) else {(): values}).items():
        family.add_metric(key if isinstance(key, tuple) else (key,), value)
    return family


def intake_metrics(counts: Counts) -> Iterator[Metric]:
    accepted = {"traces": 0, "logs": 0, **counts.accepted}
    yield counter("ingest_requests", "OTLP requests answered with success.", counts.requests, ["transport", "signal"])
    yield counter("ingest_records", "Spans and log records accepted.", accepted, ["signal"])
    yield counter("ingest_bytes", "Size of accepted requests after decompression.", counts.received_bytes)
    yield counter("ingest_refused_requests", "Requests turned away whole.", counts.refused, ["transport", "reason"])
    yield counter("ingest_rejected_records", "Records left out of requests.", counts.rejected, ["signal", "reason"])


def scoring_metrics(scorer: Scheduler, store: Store) -> Iterator[Metric]:
    yield gauge("store_up", "1 if the store can be written.", store.problem() is None)
    # A scrape matters most when the store is in trouble, so it goes on without what the store cannot give.
    with suppress(StoreUnavailable):
        backlog = scorer.backlog()
        yield gauge("scoring_lag_seconds", "How long the most overdue trace has waited.", scorer.lag_seconds())
        yield gauge("scoring_backlog_records", "Records stored that no scorer has claimed yet.", backlog.records)
        yield gauge("scoring_unsettled_traces", "Traces that have not settled.", backlog.waiting_traces)


def grader_metrics(grader: Grader) -> Iterator[Metric]:
    yield counter("grader_questions", "Questions for the grader, by what became of them.", grader.counts, ["outcome"])
    yield counter("grader_tokens", "Tokens that the grader's endpoint reported.", grader.tokens, ["direction"])
    with suppress(StoreUnavailable):
        yield gauge("grader_waiting_questions", "Questions not yet asked.", grader.waiting())
        yield gauge("grader_up", "0 if the latest question got no valid answer.", grader.state.fault() is None)


def alert_metrics(alerts: AlertService) -> Iterator[Metric]:
    yield gauge("alerts", "Alerts that are pending or firing.", Counter(alerts.active), ["rule", "state"])
    yield gauge("alert_rule_errors", "Alert rules that cannot be evaluated.", len(alerts.rule_problems))
    yield counter("alert_evaluation_failures", "Evaluations that failed as a whole.", alerts.failures)
    if alerts.evaluated_at is not None:
        yield gauge("alert_last_evaluation_timestamp_seconds", "When rules were last evaluated.", alerts.evaluated_at)
    results = {(c.destination.name, result): n for c in alerts.outboxes for result, n in c.results.items()}
    yield counter("alert_deliveries", "Attempts to deliver a notification.", results, ["destination", "result"])
    with suppress(StoreUnavailable):
        waiting = {outbox.destination.name: outbox.count_waiting() for outbox in alerts.outboxes}
        yield gauge("alert_outbox_messages", "Notifications not yet delivered.", waiting, ["destination"])
