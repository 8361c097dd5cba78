"""The child's side of a view: an Arrow dataset whose rows come from the guard as DuckDB asks for them."""

import itertools
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.dataset

from seamline.store.sandbox.channel import Channel, Condition, Next, OfferedView, Open, quoted
from seamline.store.sandbox.pushdown import read_filter


class RemoteViews:
    def __init__(self, database: duckdb.DuckDBPyConnection, channel: Channel) -> None:
        self._database = database
        self._channel = channel
        self._lock = threading.Lock()
        self._scans = itertools.count()
        self._created: set[str] = set()
        # Narrows the scans of the present query.
        self.bound: Condition | None = None
        self.attribute_names: list[str] | None = None

    def create(self, views: list[OfferedView]) -> None:
        for view in views:
            if view.name not in self._created:
                rows = self._database.from_arrow(_Dataset(view, self))
                # Arrow has no JSON, UUID or HUGEINT, so those are cast back.
                casts = [
                    f"CAST({quoted(name)} AS {kind}) AS {quoted(name)}"
                    for (name, kind), arrived in zip(view.types.items(), rows.types, strict=True)
                    if str(arrived) != kind
                ]
                (rows.project(f"* REPLACE ({', '.join(casts)})") if casts else rows).create_view(view.name)
                self._created.add(view.name)

    def batches(self, view: OfferedView, schema: Any, columns: list[str], row_filter: Any) -> Iterator[Any]:
        tested, conditions = read_filter(row_filter, view)
        needed = list(dict.fromkeys([*columns, *tested]))
        arriving = pa.schema([schema.field(name) for name in needed])
        scan = next(self._scans)
        conditions += [self.bound] if self.bound else []
        payload = self._ask(Open(scan, view.name, needed, conditions, self.attribute_names))
        while payload:
            batch = pa.ipc.read_record_batch(pa.py_buffer(payload), arriving)
            # DuckDB relies on the whole filter being applied, and the store was given only its simple parts.
            yield (batch if row_filter is None else _filtered(batch, row_filter)).select(columns)
            payload = self._ask(Next(scan))

    def _ask(self, request: Open | Next) -> bytes:
        with self._lock:
            self._channel.send(request)
            return self._channel.receive_bytes()


def _filtered(batch: Any, row_filter: Any) -> Any:
    kept = pa.Table.from_batches([batch]).filter(row_filter).combine_chunks().to_batches()
    return kept[0] if kept else batch.slice(0, 0)


@dataclass
class _Scanner:
    reader: Any

    def to_reader(self) -> Any:
        return self.reader


class _Dataset(pyarrow.dataset.Dataset):  # type: ignore[misc]
    """DuckDB tells a dataset, and no other Arrow object, which columns and rows it needs."""

    def __init__(self, view: OfferedView, views: RemoteViews) -> None:
        self._view = view
        self._views = views
        self._schema = pa.ipc.read_schema(pa.py_buffer(view.arrow_schema))

    @property
    def schema(self) -> Any:
        return self._schema

    def scanner(self, columns: list[str] | None = None, filter: Any = None, **_: Any) -> _Scanner:
        columns = columns or self._schema.names
        schema = pa.schema([self._schema.field(name) for name in columns])
        batches = self._views.batches(self._view, self._schema, columns, filter)
        return _Scanner(pa.RecordBatchReader.from_batches(schema, batches))
