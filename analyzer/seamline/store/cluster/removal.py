"""Deleting, on request or by age. The rules are those of `store.removal`, for rows that lie in two places."""

from collections.abc import Collection

from seamline.store.cluster.lake import Lake, LakeWrite
from seamline.store.cluster.postgres import Connection, Lock, Locks, Postgres
from seamline.store.interface import Deleted, Retention
from seamline.store.removal import Cutoffs

# Intake waits while records are deleted, so they go in portions.
_TRACES_AT_ONCE = 50_000
_EVERYTHING = (Lock.TIDYING, Lock.RECORDS, Lock.RESULTS)


def delete_runs(postgres: Postgres, lake: Lake, run_ids: Collection[str], trace_ids: Collection[str]) -> Deleted:
    # PostgreSQL's text cannot hold NUL, and no id does.
    wanted = {name: [one for one in ids if "\0" not in one] for name, ids in (("runs", run_ids), ("traces", trace_ids))}
    with postgres.locked(*_EVERYTHING) as locks:
        with lake.changing(locks) as change:
            found = locks.connection.execute(
                "SELECT id, run_id, group_ns FROM seamline.traces WHERE id = ANY (%(traces)s) OR run_id = ANY"
                " (%(runs)s::text[] || ARRAY(SELECT run_id FROM seamline.traces WHERE id = ANY (%(traces)s)))",
                wanted,
            ).fetchall()
            traces, filed = [row[0] for row in found], {run_id: group_ns for _, run_id, group_ns in found if run_id}
            when = f"arrived_ns BETWEEN {min(filed.values(), default=1):d} AND {max(filed.values(), default=0):d}"
            change.remove.quotations_of(filed)
            deleted = Deleted(*change.remove.results_of(filed, when), *_forget_traces(locks.connection, change, traces))
            # A run is named after its first trace, so an older document may know it by another of them.
            change.ticket["forget_runs"] = [*wanted["runs"], *filed, *traces]
        # Any scorer may have read their exchanges. It is waiting for the lock, and would quote them.
        postgres.rows("SELECT seamline.lock_queue(), seamline.revoke(ARRAY(SELECT trace_id FROM seamline.held))")
    return deleted


def expire(postgres: Postgres, lake: Lake, now_ns: int, retention: Retention) -> None:
    """In several commits, each of which leaves the store whole. What a failure leaves, the next call removes."""
    cutoffs = Cutoffs.at(now_ns, retention)
    with postgres.locked(*_EVERYTHING) as locks:
        _expire_records(locks, lake, cutoffs)
    postgres.rows("DELETE FROM seamline.arrivals WHERE arrived_ns < %s", cutoffs.content)
    postgres.rows("DELETE FROM seamline.joins WHERE arrived_ns < %s", cutoffs.content)
    others = "waiting IS NULL AND run_id IS NULL AND last_ns < %s"
    while postgres.rows(f"SELECT 1 FROM seamline.traces WHERE {others} LIMIT 1", cutoffs.other_traces):
        with postgres.locked(*_EVERYTHING) as locks, lake.changing(locks) as change:
            rows = locks.connection.execute(
                f"SELECT id FROM seamline.traces WHERE {others} ORDER BY last_ns LIMIT %s",
                [cutoffs.other_traces, _TRACES_AT_ONCE],
            )
            _forget_traces(locks.connection, change, [trace_id for (trace_id,) in rows])
    with postgres.locked(Lock.TIDYING, Lock.RESULTS) as locks:
        _expire_results(locks, lake, cutoffs)
    postgres.rows("DELETE FROM seamline.documents WHERE expires_ns < %s", now_ns)


def _expire_records(locks: Locks, lake: Lake, cutoffs: Cutoffs) -> None:
    # It follows the records and not the clock, so that a clock that was wrong for a while freezes no later run.
    (last_ns,) = locks.connection.execute(
        "SELECT max(greatest(arrived_ns, first_ns)) FROM seamline.arrivals JOIN seamline.traces ON id = trace_id"
        " WHERE arrived_ns < %s",
        [cutoffs.content],
    ).fetchall()[0]
    with lake.changing(locks) as change:
        change.remove.expired_records(cutoffs)
        if last_ns is not None:
            change.ticket = {"content_from_ns": last_ns + 1}


def _expire_results(locks: Locks, lake: Lake, cutoffs: Cutoffs) -> None:
    # A run's later traces go with its first.
    old = locks.connection.execute(
        "SELECT id, run_id FROM seamline.traces WHERE first_ns < %s AND group_ns < %s AND waiting IS NULL"
        " UNION SELECT later.id, later.run_id FROM seamline.traces first JOIN seamline.traces later"
        " ON later.group_id = first.group_id AND later.group_traces > 1 AND later.waiting IS NULL"
        " WHERE first.first_ns < %s",
        [cutoffs.verdicts] * 3,
    ).fetchall()
    with lake.changing(locks) as change:
        change.remove.expired_results(cutoffs)
        if old:
            runs = {run_id for _, run_id in old if run_id}
            change.ticket = {"forget_traces": [trace_id for trace_id, _ in old], "forget_runs": runs}


def _forget_traces(connection: Connection, change: LakeWrite, trace_ids: list[str]) -> tuple[int, int]:
    """Returns how many spans and log records they had."""
    change.ticket["forget_traces"] = trace_ids
    # A piece can outlast the row of its arrival.
    first_ns, last_ns = connection.execute(
        "SELECT least(min(first_ns), min(arrived_ns)), max(last_ns)"
        " FROM seamline.traces LEFT JOIN seamline.arrivals ON trace_id = id WHERE id = ANY (%s)",
        [trace_ids],
    ).fetchall()[0]
    if first_ns is None:
        return 0, 0
    return change.remove.records_of(trace_ids, f"arrived_ns BETWEEN {first_ns:d} AND {last_ns:d}")
