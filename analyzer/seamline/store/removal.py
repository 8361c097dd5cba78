"""What goes when a run is deleted or its time is up, in any back end. The caller supplies the transaction."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from seamline.store.interface import Retention
from seamline.store.pieces import DIGEST_LENGTH
from seamline.store.tables import AMONG, text_list


@dataclass(frozen=True, slots=True)
class Cutoffs:
    """Each is the time of arrival from which something is still kept."""

    verdicts: int
    content: int
    other_traces: int

    @classmethod
    def at(cls, now_ns: int, retention: Retention) -> "Cutoffs":
        verdicts = now_ns - retention.verdicts_ns
        content = max(now_ns - retention.content_ns, verdicts)
        return cls(verdicts, content, max(now_ns - retention.other_traces_ns, content))


@dataclass(frozen=True, slots=True)
class Remover:
    # Runs a DELETE or an UPDATE with its parameters, and returns how many rows it changed.
    execute: Callable[..., int]
    schema: str = "stored"
    # How a column of text is read.
    text: str = "{}"

    def records_of(self, trace_ids: Collection[str], when: str = "true") -> tuple[int, int]:
        """Returns how many spans and log records there were."""
        spans, logs, _ = (self._among(table, "trace_id", trace_ids, when) for table in ("spans", "logs", "pieces"))
        return spans, logs

    def results_of(self, run_ids: Collection[str], when: str = "true") -> tuple[int, int]:
        """Returns how many runs and verdicts there were."""
        columns = {"runs": "id", "verdicts": "run_id", "contexts": "run_id"}
        runs, verdicts, _ = (self._among(table, column, run_ids, when) for table, column in columns.items())
        return runs, verdicts

    def expired_records(self, cutoffs: Cutoffs) -> None:
        """A piece stays for as long as a record that is kept needs it."""
        old = f"arrived_ns < {cutoffs.content:d}"
        digests = f"unnest(regexp_extract_all({self.text.format('pieces')}, '[0-9a-f]{{{DIGEST_LENGTH}}}'))"
        needed = " UNION ".join(
            f"SELECT {digests} FROM {self.schema}.{table} WHERE pieces_from_ns < {cutoffs.content:d} AND NOT {old}"
            for table in ("spans", "logs")
        )
        self.execute(f"DELETE FROM {self.schema}.pieces WHERE {old} AND {self.text.format('digest')} NOT IN ({needed})")
        for table in ("spans", "logs"):
            self.execute(f"DELETE FROM {self.schema}.{table} WHERE {old}")

    def expired_results(self, cutoffs: Cutoffs) -> None:
        for table, kept_from in {"contexts": cutoffs.content, "runs": cutoffs.verdicts}.items():
            self.execute(f"DELETE FROM {self.schema}.{table} WHERE arrived_ns < {kept_from:d}")
        self.execute(f"DELETE FROM {self.schema}.verdicts WHERE arrived_ns < {cutoffs.verdicts:d}")
        self.execute(
            f"UPDATE {self.schema}.verdicts SET lost = NULL, suspected = NULL"
            f" WHERE arrived_ns >= {cutoffs.verdicts:d} AND arrived_ns < {cutoffs.content:d}"
            " AND (lost IS NOT NULL OR suspected IS NOT NULL)"
        )
        self._quotations(f"quotes_from_ns < {cutoffs.content:d}")

    def quotations_of(self, run_ids: Collection[str]) -> None:
        """Whatever other runs of their conversations may quote of these runs. Call while these are still stored."""
        runs = f"SELECT conversation_id FROM {self.schema}.runs WHERE {self.text.format('id')} IN {AMONG}"
        self._quotations(f"quotes_from_ns IS NOT NULL AND conversation_id IN ({runs})", text_list(run_ids))

    def _quotations(self, where: str, *parameters: str) -> None:
        verdicts = f"{self.schema}.verdicts"
        self.execute(
            f"DELETE FROM {self.schema}.contexts WHERE handoff_id IN (SELECT id FROM {verdicts} WHERE {where})",
            *parameters,
        )
        self.execute(
            f"UPDATE {verdicts} SET lost = NULL, suspected = NULL, quotes_from_ns = NULL WHERE {where}", *parameters
        )

    def _among(self, table: str, column: str, ids: Collection[str], when: str) -> int:
        where = f"{when} AND {self.text.format(column)} IN {AMONG}"
        return self.execute(f"DELETE FROM {self.schema}.{table} WHERE {where}", text_list(ids))
