"""The bundled recordings of real frameworks, each with its known truth. See tests/recordings/README.md."""

import io
import json
import pickle
import tarfile
import tempfile
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import zstandard

from seamline_collector.files import read_files
from seamline_collector.records import Batch

FOLDER = Path(__file__).parents[1] / "recordings"


@dataclass(frozen=True)
class Recording:
    name: str
    otlp: bytes = field(repr=False)
    truth: dict = field(repr=False, compare=False)

    def write(self, folder):
        path = Path(folder) / (self.name.replace("/", "--") + ".jsonl")
        path.write_bytes(self.otlp)
        return path

    def batch(self):
        """A copy of its own, for the caller to change."""
        return pickle.loads(_decoded(self.otlp))


@cache
def _decoded(otlp):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "otlp.jsonl")).write_bytes(otlp)
        batches = list(read_files([path]))
    return pickle.dumps(Batch([span for b in batches for span in b.spans], [log for b in batches for log in b.logs]))


@cache
def _unpack(archive_name):
    raw = zstandard.ZstdDecompressor().stream_reader((FOLDER / f"{archive_name}.tar.zst").read_bytes()).read()
    with tarfile.open(fileobj=io.BytesIO(raw)) as archive:
        files = {member.name: archive.extractfile(member).read() for member in archive if member.isfile()}
    names = sorted(name.removesuffix("/truth.json") for name in files if name.endswith("/truth.json"))
    return {n: Recording(n, files[f"{n}/otlp.jsonl"], json.loads(files[f"{n}/truth.json"])) for n in names}


def recording(name, archive="recordings"):
    """One recording, by a name such as "openai-agents.otel/clean"."""
    return _unpack(archive)[name]


def recordings(pattern="*", archive="recordings"):
    """Those whose names match a glob, such as "*/structured"."""
    return [found for name, found in _unpack(archive).items() if fnmatchcase(name, pattern)]
