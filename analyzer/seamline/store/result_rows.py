"""Runs and verdicts as rows, and back.

A field with no column of its own goes into the row's `details`, so a new field needs a default and no migration.
Only `lost`, `suspected` and `context` expire with the spans: no other field may quote them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

import msgspec
import pyarrow as pa

from seamline.analysis.results.runs import RunResult
from seamline.analysis.results.verdicts import CHECK_IDS, Amendment, Verdict
from seamline.analysis.scorecard.dismissing import amended, as_scored
from seamline.common.errors import InputError
from seamline.store.tables import (
    AMONG,
    FLAG,
    INT,
    TEXT,
    TEXTS,
    TIME,
    Cursor,
    Row,
    arrived_at,
    columns,
    fetch_dicts,
    incoming,
    insert,
    text_list,
)
from seamline.store.work import GroupResults, Outcome, Settled, runs_of

_RUN_FIELDS = {
    "id": TEXT, "trace_ids": TEXTS, "environment": TEXT, "service": TEXT, "framework": TEXT, "conversation_id": TEXT,
    "spans": INT, "steps": INT, "ended": FLAG, "paused": FLAG, "settled": FLAG, "rules_version": TEXT,
    "warnings": TEXTS, "workflow": TEXT, "progress": pa.float64(), "stuck_at": TEXT,
}  # fmt: skip
_LATER_RUN_FIELDS = {"dimensions": TEXT, "input_tokens": INT, "output_tokens": INT}
_RUN_LISTS = ("subgoals", "stuck_steps", "reviews")
# Questions quote content, and are not kept.
_RUN_DETAILS = [
    f.name
    for f in fields(RunResult)
    if f.name not in {*_RUN_FIELDS, *_LATER_RUN_FIELDS, *_RUN_LISTS, "handoffs", "questions"}
]
_RUNS = columns(
    arrived_ns=INT, started_at=TIME, ended_at=TIME, handoffs=INT, broken=INT, **dict.fromkeys(_RUN_LISTS, TEXT),
    details=TEXT, **_RUN_FIELDS, subgoals_met=TEXT, stuck_kinds=TEXT, reference_steps=INT,
    **_LATER_RUN_FIELDS, waiting=FLAG,
)  # fmt: skip

_VERDICT_FIELDS = {
    "id": TEXT, "run_id": TEXT, "trace_id": TEXT, "span_id": TEXT, "environment": TEXT, "service": TEXT,
    "framework": TEXT, "sender": TEXT, "receiver": TEXT, "kind": TEXT, "decision": TEXT, "score": INT, "vetoed": FLAG,
    "broken": FLAG, "defects": TEXTS, "settled": FLAG, "contract": TEXT, "config": TEXT, "rules_version": TEXT,
    "inferred": FLAG, "ignored": FLAG, "paused": FLAG,
}  # fmt: skip
# The columns that format 2 added after `suspected`, in its order. A NULL is read as the field's default.
_LATER_FIELDS = {
    "ending": TEXT, "analyzer_version": TEXT, "by_brief": FLAG, "suspicious": FLAG, "graded_ns": INT,
    "dimensions": TEXT, "conversation_id": TEXT, "duration_ms": pa.float64(), "input_tokens": INT, "output_tokens": INT,
    "sender_model": TEXT, "receiver_model": TEXT,
}  # fmt: skip
_VERDICT_DETAILS = [
    f.name
    for f in fields(Verdict)
    if f.name not in {*_VERDICT_FIELDS, *_LATER_FIELDS, "checks", "lost", "suspected", "configuration", "context"}
]
_VERDICTS = columns(
    arrived_ns=INT, scored_at=TIME, outcome=TEXT, outcome_at=TIME, origin=TEXT, position=INT, started_at=TIME,
    hour=TIME, statuses=TEXT, reasons=TEXTS, fixes=TEXTS, sources=TEXTS, span_ids=TEXT, lost=TEXT, configuration=TEXT,
    details=TEXT, **_VERDICT_FIELDS, suspected=TEXT, **_LATER_FIELDS, quotes_from_ns=INT,
)  # fmt: skip
_OUTCOMES = columns(handoff_id=TEXT, of_run=TEXT, scored_at=TIME, outcome=TEXT, outcome_at=TIME, origin=TEXT)
_CONTEXTS = columns(arrived_ns=INT, run_id=TEXT, handoff_id=TEXT, items=TEXT)

_STATUSES = {"p": "pass", "f": "fail", "u": "unproven", "n": "not_applicable"}
_AMENDMENT = """CASE WHEN contains(details, '"amendment":{') THEN details ->> 'amendment' END"""
_HOUR_US = 3_600_000_000
_run_fields = attrgetter(*_RUN_FIELDS)
_verdict_fields = attrgetter(*_VERDICT_FIELDS)
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode


def write_results(cursor: Cursor, outcome: Outcome, now_ns: int) -> list[Settled]:
    return _settle(cursor, runs_of(outcome.confirmed), now_ns // 1000) + _replace(cursor, outcome.scored, now_ns)


def _settle(cursor: Cursor, runs: dict[str, int], now_us: int) -> list[Settled]:
    """Mark live runs' results as settled, as they stand."""
    if not runs:
        return []
    when, ids = arrived_at(runs.values()), [text_list(runs)]
    cursor.execute(f"UPDATE stored.runs SET settled = true WHERE {when} AND id IN {AMONG}", ids)
    cursor.execute(
        "SELECT * EXCLUDE (scored_at, outcome_at, started_at, hour), epoch_us(outcome_at) AS outcome_us"
        f" FROM stored.verdicts WHERE {when} AND run_id IN {AMONG}",
        ids,
    )
    settled, outcomes = [], []
    for row in fetch_dicts(cursor):
        verdict = _verdict(row | {"settled": True}, "[]")
        outcome = row["outcome"], row["outcome_us"], row["origin"]
        if row["outcome"] != (current := _outcome(row["statuses"], verdict)):
            settled.append(Settled(verdict, "live", first=row["outcome"] is None))
            outcome = current, now_us, "live"
        outcomes.append((verdict.id, verdict.run_id, now_us, *outcome))
    if outcomes:
        assignments = ", ".join(f"{name} = incoming.{name}" for name in _OUTCOMES.names[2:])
        with incoming(cursor, _OUTCOMES, outcomes):
            cursor.execute(
                f"UPDATE stored.verdicts SET settled = true, {assignments} FROM incoming"
                f" WHERE {when} AND id = handoff_id AND run_id = of_run"
            )
    return settled


def _outcome(statuses: str, verdict: Verdict) -> str:
    return " ".join([statuses, *sorted(verdict.defects)])


def _replace(cursor: Cursor, scored: Sequence[GroupResults], now_ns: int) -> list[Settled]:
    """Write the groups' results in place of those of the groups that their traces were in."""
    replaced = runs_of(trace for group in scored for trace in group.traces)
    before, amendments = _remove(cursor, replaced) if replaced else ({}, {})
    now_us = now_ns // 1000
    runs, verdicts, contexts, settled = [], [], [], []
    for group in scored:
        if (run := group.result) is None:
            continue
        for position, verdict in enumerate(run.handoffs):
            if amendment := amendments.get(verdict.id):
                run.handoffs[position] = amended(as_scored(verdict), amendment)
        arrived_ns = min(trace.first_ns for trace in group.traces)
        runs.append((arrived_ns, *_run_row(run)))
        for position, verdict in enumerate(run.handoffs):
            statuses = _statuses(verdict)
            outcome, outcome_us, origin, graded_ns = before.get(verdict.id) or (None, None, group.origin, None)
            graded = any(check.source == "model" for check in verdict.checks)
            verdict.graded_ns = (graded_ns or now_ns) if graded else None
            if verdict.settled and outcome != (current := _outcome(statuses, verdict)):
                settled.append(Settled(verdict, group.origin, first=outcome is None))
                # A model's answer amends a verdict in place: it is no new event, and stays in the rates it was in.
                if outcome is None or not (graded and group.origin == "rescore"):
                    outcome_us, origin = now_us, group.origin
                outcome = current
            row = _verdict_row(verdict, statuses)
            verdicts.append((arrived_ns, now_us, outcome, outcome_us, origin, position, *row, group.quotes_from_ns))
            if verdict.context:
                contexts.append((arrived_ns, run.id, verdict.id, _encode(verdict.context)))
    insert(cursor, "runs", _RUNS, runs)
    insert(cursor, "verdicts", _VERDICTS, verdicts)
    insert(cursor, "contexts", _CONTEXTS, contexts)
    return settled


def _remove(cursor: Cursor, run_ids: dict[str, int]) -> tuple[dict[str, Row], dict[str, Amendment]]:
    """Delete these runs' results, and return how each of their verdicts last settled, and its dismissals."""
    when, ids = arrived_at(run_ids.values()), [text_list(run_ids)]
    where = f"WHERE {when} AND run_id IN {AMONG}"
    outcomes = cursor.execute(
        f"SELECT id, outcome, epoch_us(outcome_at), origin, graded_ns, {_AMENDMENT} FROM stored.verdicts {where}"
        " AND outcome IS NOT NULL",
        ids,
    ).fetchall()
    cursor.execute(f"DELETE FROM stored.runs WHERE {when} AND id IN {AMONG}", ids)
    cursor.execute(f"DELETE FROM stored.verdicts {where}", ids)
    cursor.execute(f"DELETE FROM stored.contexts {where}", ids)
    amendments = {row[0]: msgspec.json.decode(row[-1], type=Amendment) for row in outcomes if row[-1]}
    return {row[0]: row[1:-1] for row in outcomes}, amendments


def amend_verdict(cursor: Cursor, handoff_id: str, change: Callable[[Verdict], Verdict]) -> Verdict:
    if (old := read_verdict(cursor, handoff_id)) is None:
        raise InputError(f"no handoff has the id {handoff_id}")
    new = change(old)
    statuses = _statuses(new)
    row = dict(zip(_VERDICTS.names[_VERDICTS.names.index("started_at") : -1], _verdict_row(new, statuses), strict=True))
    row["details"] = row["details"].decode()
    changed = ("statuses", "reasons", "fixes", "defects", "broken", "vetoed", "decision", "details")
    cursor.execute(
        f"UPDATE stored.verdicts SET outcome = ?, {', '.join(f'{name} = ?' for name in changed)} WHERE id = ?",
        [_outcome(statuses, new), *(row[name] for name in changed), handoff_id],
    )
    cursor.execute("UPDATE stored.runs SET broken = broken + ? WHERE id = ?", [new.broken - old.broken, new.run_id])
    return new


def _run_row(run: RunResult) -> Row:
    return (
        run.started_ns // 1000,
        run.ended_ns // 1000,
        len(run.handoffs),
        sum(verdict.broken for verdict in run.handoffs),
        *[_encode(items) if (items := getattr(run, name)) else None for name in _RUN_LISTS],
        _encode({name: getattr(run, name) for name in _RUN_DETAILS}),
        *_run_fields(run),
        *_progress(run),
        *_later_columns(run, _LATER_RUN_FIELDS),
        run.waiting,
    )


def _progress(run: RunResult) -> Row:
    if run.workflow is None:
        return None, None, None
    goals = [{"name": g.name, "position": g.position, "met": g.met, "source": g.source} for g in run.subgoals]
    kinds = sorted({(step.subgoal, step.kind, step.tool) for step in run.stuck_steps}, key=str)
    stuck = [{"subgoal": subgoal, "kind": kind, "tool": tool} for subgoal, kind, tool in kinds]
    return _encode(goals), _encode(stuck), run.reference_steps


def _statuses(verdict: Verdict) -> str:
    if tuple(check.check_id for check in verdict.checks) != CHECK_IDS:
        raise ValueError(f"verdict {verdict.id} must have the eight checks, in the scorecard's order")
    return "".join([check.status[0].upper() if check.veto else check.status[0] for check in verdict.checks])


def _verdict_row(verdict: Verdict, statuses: str) -> Row:
    started_us = verdict.started_ns // 1000
    checks = verdict.checks
    return (
        started_us,
        started_us - started_us % _HOUR_US,
        statuses,
        [check.reason for check in checks],
        [check.fix for check in checks],
        [check.source for check in checks],
        _encode([check.span_ids for check in checks]),
        _encode(verdict.lost) if verdict.lost else None,
        _encode(verdict.configuration),
        _encode({name: getattr(verdict, name) for name in _VERDICT_DETAILS}),
        *_verdict_fields(verdict),
        _encode(verdict.suspected) if verdict.suspected else None,
        *_later_columns(verdict, _LATER_FIELDS),
    )


def _later_columns(record: RunResult | Verdict, names: Iterable[str]) -> list[Any]:
    dimensions = _encode(record.dimensions) if record.dimensions else None
    return [dimensions if name == "dimensions" else getattr(record, name) for name in names]


def _later_fields(row: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    values = {name: row[name] for name in names if row[name] is not None}
    return values | {"dimensions": _decode(row["dimensions"] or "{}")}


def read_verdict(cursor: Cursor, handoff_id: str) -> Verdict | None:
    found = cursor.execute("SELECT arrived_ns FROM stored.verdicts WHERE id = ? LIMIT 1", [handoff_id]).fetchone()
    return _read_verdicts(cursor, found[0], "id", handoff_id)[0] if found else None


def read_run(cursor: Cursor, run_id: str) -> RunResult | None:
    found = cursor.execute("SELECT arrived_ns FROM stored.runs WHERE id = ? LIMIT 1", [run_id]).fetchone()
    if not found:
        return None
    cursor.execute("SELECT * FROM stored.runs WHERE arrived_ns = ? AND id = ?", [found[0], run_id])
    row = fetch_dicts(cursor)[0]
    values = {name: row[name] for name in _RUN_FIELDS} | {name: _decode(row[name] or "[]") for name in _RUN_LISTS}
    run = msgspec.convert(values | _decode(row["details"]) | _later_fields(row, _LATER_RUN_FIELDS), RunResult)
    run.handoffs = _read_verdicts(cursor, found[0], "run_id", run_id)
    return run


def _read_verdicts(cursor: Cursor, arrived_ns: int, column: str, value: str) -> list[Verdict]:
    cursor.execute(
        f"SELECT * FROM stored.verdicts WHERE arrived_ns = ? AND {column} = ? ORDER BY position", [arrived_ns, value]
    )
    rows = fetch_dicts(cursor)
    cursor.execute(
        f"SELECT handoff_id, items FROM stored.contexts WHERE arrived_ns = ? AND handoff_id IN {AMONG}",
        [arrived_ns, text_list(row["id"] for row in rows)],
    )
    contexts = dict(cursor.fetchall())
    return [_verdict(row, contexts.get(row["id"], "[]")) for row in rows]


def _verdict(row: dict[str, Any], context: str) -> Verdict:
    span_ids = _decode(row["span_ids"])
    checks = [
        {
            "check_id": CHECK_IDS[n],
            "status": _STATUSES[letter.lower()],
            "veto": letter.isupper(),
            "reason": row["reasons"][n],
            "fix": row["fixes"][n],
            "source": row["sources"][n],
            "span_ids": span_ids[n],
        }
        for n, letter in enumerate(row["statuses"])
    ]
    values = {name: row[name] for name in _VERDICT_FIELDS} | _decode(row["details"])
    values.update(
        _later_fields(row, _LATER_FIELDS),
        checks=checks,
        lost=_decode(row["lost"] or "[]"),
        suspected=_decode(row["suspected"] or "[]"),
        configuration=_decode(row["configuration"]),
        context=_decode(context),
    )
    return msgspec.convert(values, Verdict)
