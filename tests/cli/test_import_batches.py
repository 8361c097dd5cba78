"""A process of its own reads files just as the command itself does."""

from functools import cache
from pathlib import Path

import psutil
import pytest

from seamline.cli import import_batches
from seamline.common.errors import InputError
from seamline_collector.encoding import encode_json
from seamline_collector.errors import FileError
from seamline_collector.records import Batch
from tests.support.stored import span


@cache
def many_spans():
    return encode_json(Batch([span("a", n + 1) for n in range(12_500)]))


@pytest.fixture
def traces(tmp_path, monkeypatch):
    monkeypatch.setattr(import_batches, "usable_cores", lambda: 2)
    monkeypatch.setattr(import_batches, "_WORTH_BYTES", 1)
    (tmp_path / "a.jsonl").write_bytes(many_spans())
    (tmp_path / "b.txt").write_text("Not a trace.")
    return tmp_path


def readers():
    return [child for child in psutil.Process().children() if import_batches.__name__ in child.cmdline()]


def read(*paths):
    progress, warnings = [], []
    found = list(import_batches.read_batches(paths, lambda *state: progress.append(state), warnings.append))
    return found, progress[-1], warnings


def test_the_records_progress_and_warnings_are_the_same(traces, monkeypatch):
    apart = read(traces)
    monkeypatch.setattr(import_batches, "usable_cores", lambda: 1)
    assert read(traces) == apart
    found, (done, total), warnings = apart
    assert [len(batch.span_keys) for batch in found] == [2_000] * 6 + [500]
    assert done == total
    assert warnings == [f"{traces}: skipped what holds no traces: b.txt"]


def test_a_bad_file_is_named(traces):
    with pytest.raises(FileError, match=r"b\.txt: not a trace file"):
        read(traces / "a.jsonl", traces / "b.txt")


def test_stopping_early_ends_the_process(traces):
    reading = import_batches.read_batches([traces], lambda *_: None, print)
    next(reading)
    assert len(readers()) == 1
    reading.close()
    assert readers() == []


def test_a_process_that_dies_is_an_error_and_not_a_short_import(traces):
    reading = import_batches.read_batches([traces], lambda *_: None, print)
    next(reading)
    readers()[0].kill()
    with pytest.raises(InputError, match="reads the files stopped"):
        list(reading)


@pytest.mark.parametrize("name", ["-", "/dev/stdin", "/dev/fd/63"])
def test_what_only_this_process_can_read_is_read_here(traces, name):
    assert import_batches._worth_a_process([traces])
    assert not import_batches._worth_a_process([traces, Path(name)])


def test_only_what_would_be_read_counts_towards_a_process(traces, monkeypatch):
    monkeypatch.setattr(import_batches, "_WORTH_BYTES", sum(file.stat().st_size for file in traces.iterdir()))
    assert import_batches._worth_a_process([traces])
    (traces / "a.jsonl").rename(traces / ".a.jsonl")
    assert not import_batches._worth_a_process([traces])


def test_a_missing_file_is_named(traces):
    with pytest.raises(FileError, match=r"c\.jsonl: no such file"):
        read(traces, traces / "c.jsonl")
