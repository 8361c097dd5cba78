"""Small bodies that would grow to gigabytes, against a process of its own with the default limits."""

import gzip
import subprocess
import sys
from pathlib import Path

import pytest
import zstandard

from tests.collector.harness import Client
from tests.collector.samples import MIB, padded, sized, with_raw_fields
from tests.support.needs import needs

CAP = 500 * MIB


@pytest.fixture(scope="module")
def process():
    needs(sys.platform == "linux", "Linux, to read a process's peak memory")
    command = [sys.executable, "-m", "tests.collector.harness"]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        yield child.pid, Client(*map(int, child.stdout.readline().split()))
        child.communicate(b"\n")


@pytest.fixture
def client(process):
    pid, client = process
    yield client
    peak = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]
    assert int(peak) * 1024 < CAP
    assert client.send("http", padded(10)).outcome == "ok"


@pytest.mark.parametrize(("name", "compress"), [("gzip", gzip.compress), ("zstd", zstandard.compress)])
def test_a_compression_bomb_over_http(client, name, compress):
    assert client.post(compress(bytes(8 * MIB)) * 512, content_encoding=name).status_code == 413


def test_a_compression_bomb_over_grpc(client):
    answer = client.send("grpc", bytes(80 * MIB), gzipped=True)
    assert answer.outcome == "too large"
    # Our own message, which shows that gRPC did not inflate it first.
    assert b"larger than 64 MiB" in answer.body


def test_millions_of_empty_spans(client, transport):
    assert client.send(transport, sized(1, sized(2, b"\x12\x00" * 8 * MIB))).outcome == "too large"


def test_millions_of_empty_attributes(client):
    assert client.send("http", with_raw_fields(b"\x4a\x00" * 8 * MIB)).outcome == "too large"


def test_millions_of_empty_json_objects(client):
    assert client.post(b'{"a":[' + b"{}," * 8 * MIB + b"{}]}", media="application/json").status_code == 413


def test_a_large_value_deep_inside_others_is_not_copied_at_each_level(client):
    size = 10 * MIB
    value = sized(1, b"", more=size)
    for _ in range(60):
        value = sized(5, sized(1, value, more=size), more=size)
    value += b"x" * size
    assert client.send("http", with_raw_fields(sized(9, sized(1, b"k") + sized(2, value)))).outcome == "ok"


def test_refused_bodies_are_freed_at_once(client):
    body = gzip.compress(sized(15, bytes(60 * MIB)) + b"\xff", 1)
    assert {client.post(body, content_encoding="gzip").status_code for _ in range(10)} == {400}
