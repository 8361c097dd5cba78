"""The commands that look after the store, with and without a server."""

import json
from contextlib import nullcontext

import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from seamline.cli.app import create_app
from seamline.common.errors import InputError
from seamline.store import open_store
from seamline.store.views import view_definitions
from seamline.tools.cases import story_batch
from seamline_collector.encoding import encode_json
from seamline_collector.errors import FileError
from tests.support.server import serve, wait_for
from tests.support.stored import DAY, T0

KEY = "sk-proj-" + "a1B2c3D4" * 6


def seamline(*arguments):
    return CliRunner().invoke(create_app(), list(map(str, arguments)), catch_exceptions=False).stdout


def write_story(folder, seed, start_ns):
    batch = story_batch(
        [{"user": f"Refund A-1. My key is {KEY}"}, {"transfer": "refunds"}], seed=seed, start_ns=start_ns
    )
    for span in batch.spans:
        span.attributes["gen_ai.conversation.id"] = f"chat/{seed}"
    folder.mkdir(exist_ok=True)
    (folder / f"{seed}.jsonl").write_bytes(encode_json(batch))
    return batch


@pytest.mark.parametrize("server", [False, True], ids=["no server", "server"])
def test_a_store_is_imported_rescored_exported_backed_up_and_deleted_from(tmp_path, server):
    batches = [write_story(tmp_path / "traces", seed, T0 + n * DAY) for n, seed in enumerate("abc")]
    spans = sum(len(batch.spans) for batch in batches)
    rules = tmp_path / "rules"
    rules.mkdir()
    (rules / "mine.yaml").write_text("contracts: []")
    data = ("--data", tmp_path / "data")
    with serve(tmp_path, "--rules", rules, "--settle", 300) if server else nullcontext() as running:
        assert seamline("import", tmp_path / "traces", *data) == f"Imported {spans} spans: 3 handoffs, 0 broken.\n"
        assert f"0 spans ({spans} more had been stored before)" in seamline("import", tmp_path / "traces", *data)

        (rules / "mine.yaml").write_text("contracts: [{name: refund, sender: sender, receiver: refunds}]")
        assert seamline("rescore", "--rules", rules, *data).startswith("Rescored 3 traces")

        seamline("export", tmp_path / "out", "--since", "2026-03-02", *data)
        assert {file.stem for file in (tmp_path / "out").iterdir()} == set(view_definitions())
        exported = pq.read_table(tmp_path / "out" / "handoffs.parquet", columns=["contract", "settled"])
        assert exported.to_pylist() == [{"contract": "refund", "settled": True}] * 2
        assert pq.read_table(tmp_path / "out" / "checks.parquet").num_rows == 16
        attributes = pq.read_table(tmp_path / "out" / "spans.parquet")["attributes"].to_pylist()
        assert "Refund A-1" in repr(attributes)
        assert KEY not in repr(attributes)

        seamline("backup", tmp_path / "all.duckdb", *data)
        # A server removes its copy after it has sent the last byte.
        wait_for(lambda: list((tmp_path / "data" / "scratch").iterdir()) == [], "the scratch folder to be emptied")

        gone = f"Deleted 1 run, with 1 handoff and {spans // 3} spans.\n"
        assert seamline("delete", "--run", batches[0].spans[0].trace_id, *data) == gone
        assert seamline("delete", "--conversation", "chat/b", *data) == gone
        with pytest.raises(InputError, match="no run is in conversation chat/b"):
            seamline("delete", "--conversation", "chat/b", *data)
        left = seamline("sql", "SELECT conversation_id FROM runs", "--format", "json", *data)
        assert "chat/c" in left
        assert "chat/a" not in left
        if running:
            assert running.sql("FROM alerts") == []
            for body in (b"junk", json.dumps({"logs": [{"trace_id": "x", "span_id": None, "time_ns": 0}]})):
                headers = {"content-type": "application/octet-stream"}
                assert running.http.post("/api/v1/import", content=body, headers=headers).status_code == 400

    seamline("restore", tmp_path / "all.duckdb", "--data", tmp_path / "restored")
    with open_store(tmp_path / "restored", create=False) as restored:
        assert restored.query("SELECT contract FROM handoffs") == [{"contract": "refund"}] * 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import", "absent.json"], "absent.json"),
        (["rescore"], "holds no Seamline store"),
        (["export", "out", "--since", "last week"], "--since: last week is not a time"),
        (["backup", "."], "already exists"),
        (["backup", "copy.duckdb"], "holds no Seamline store"),
        (["restore", "absent.duckdb"], "no such file"),
        (["delete"], "either --run ID or --conversation ID"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_nothing_behind(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((InputError, FileError), match=cause):
        seamline(*arguments)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("stage", ["runs.traces._read_steps", "pipeline.find_handoffs"])
def test_an_internal_error_in_an_import_is_not_reported_as_nothing_broken(tmp_path, monkeypatch, stage):
    write_story(tmp_path / "first", "a", T0)
    with monkeypatch.context() as patch:
        patch.setattr(f"seamline.analysis.{stage}", lambda *_: 1 / 0)
        result = CliRunner().invoke(create_app(), ["import", str(tmp_path / "first"), "--data", str(tmp_path / "data")])
    assert (result.exit_code, "ZeroDivisionError" in result.stderr) == (1, True)
    assert result.stdout.endswith("but Seamline failed on 1 run, so verdicts are missing.\n")
    write_story(tmp_path / "second", "b", T0)
    assert seamline("import", tmp_path / "second", "--data", tmp_path / "data").endswith("1 handoff, 0 broken.\n")
