"""Deleting from the embedded store: the rows of `store.removal`, and what the queue knows of them."""

from collections.abc import Collection

from seamline.store.interface import Deleted, Retention
from seamline.store.removal import Cutoffs, Remover
from seamline.store.tables import AMONG, Cursor, text_list

_TRACES_AT_ONCE = 50_000


def delete_runs(cursor: Cursor, run_ids: Collection[str], trace_ids: Collection[str]) -> tuple[Deleted, set[str]]:
    """Also returns the ids of all the traces."""
    rows = cursor.execute(
        f"SELECT DISTINCT trace_id, run_id FROM stored.arrivals WHERE trace_id IN {AMONG} OR run_id IN"
        f" (FROM {AMONG} UNION SELECT run_id FROM stored.arrivals WHERE trace_id IN {AMONG})",
        [text_list(trace_ids), text_list(run_ids), text_list(trace_ids)],
    ).fetchall()
    traces, runs = {trace_id for trace_id, _ in rows}, {*run_ids, *(run_id for _, run_id in rows if run_id)}
    # A run is named after its first trace, so a document may have the id that it had before an earlier one came.
    cursor.execute(f"DELETE FROM stored.documents WHERE run_id IN {AMONG}", [text_list(runs | traces)])
    _remover(cursor).quotations_of(runs)
    return Deleted(*_remover(cursor).results_of(runs), *_forget(cursor, traces, "true")), traces


def expire(cursor: Cursor, now_ns: int, retention: Retention) -> int:
    """Returns the time from which content is still whole."""
    cutoffs, remover = Cutoffs.at(now_ns, retention), _remover(cursor)
    # It follows the records and not the clock, so that a clock that was wrong for a while freezes no later run.
    cursor.execute(
        "UPDATE stored.meta SET content_from_ns = greatest(content_from_ns, (SELECT max(arrived_ns) + 1"
        f" FROM stored.arrivals WHERE arrived_ns < {cutoffs.content:d}))"
    )
    remover.expired_records(cutoffs)
    cursor.execute(f"DELETE FROM stored.joins WHERE arrived_ns < {cutoffs.content:d}")

    while others := cursor.execute(
        "SELECT trace_id, min(arrived_ns) AS first_ns FROM stored.arrivals WHERE run_id IS NULL AND trace_hash IN"
        f" (SELECT trace_hash FROM stored.arrivals WHERE run_id IS NULL AND arrived_ns < {cutoffs.other_traces:d})"
        f" GROUP BY trace_id HAVING max(arrived_ns) < {cutoffs.other_traces:d}"
        f" AND count(waiting) = 0 AND count(group_id) > 0 ORDER BY first_ns LIMIT {_TRACES_AT_ONCE}"
    ).fetchall():
        _forget(cursor, dict(others), f"arrived_ns BETWEEN {others[0][1]:d} AND {cutoffs.other_traces:d}")

    cursor.execute(
        f"DELETE FROM stored.documents WHERE expires_ns < {now_ns:d}"
        f" OR run_id IN (SELECT id FROM stored.runs WHERE arrived_ns < {cutoffs.verdicts:d})"
    )
    remover.expired_results(cutoffs)
    cursor.execute(
        f"DELETE FROM stored.arrivals WHERE coalesce(group_ns, arrived_ns) < {cutoffs.verdicts:d}"
        " AND trace_hash NOT IN (SELECT trace_hash FROM stored.arrivals WHERE waiting IS NOT NULL)"
    )
    return int(cursor.execute("SELECT content_from_ns FROM stored.meta").fetchall()[0][0])


def _forget(cursor: Cursor, trace_ids: Collection[str], when: str) -> tuple[int, int]:
    for table in ("joins", "arrivals"):
        cursor.execute(f"DELETE FROM stored.{table} WHERE {when} AND trace_id IN {AMONG}", [text_list(trace_ids)])
    return _remover(cursor).records_of(trace_ids, when)


def _remover(cursor: Cursor) -> Remover:
    return Remover(lambda sql, *parameters: int(cursor.execute(sql, parameters).fetchall()[0][0]))
