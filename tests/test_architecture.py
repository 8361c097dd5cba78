"""The folders are the architecture, and imports run one way through them."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ANALYZER = ROOT / "analyzer" / "seamline"

# Within each package, a part imports only from those before it.
ORDER = {
    "": "_moved common analysis report store client settings alerts tools pytest_plugin grading server cli",
    "analysis": "results language dialects runs handoffs dimensions usage reviews contracts context scorecard "
    "progress brief rules pipeline briefs public",
    "tools": "terminal cases doctor suggest gate",
    "grading": "grader labels calibration",
    "server": "address exposure logs live_rules http masking scheduler metrics queries leader backend erasure web "
    "postgres features opening running drills demo",
}


@cache
def imports_of(path):
    imports = [node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Import | ast.ImportFrom)]
    return [
        alias.name if isinstance(node, ast.Import) else f"{node.module}.{alias.name}"
        for node in imports
        for alias in node.names
    ]


@pytest.mark.parametrize("package", ORDER)
def test_each_part_imports_only_those_listed_before_it(package):
    order, folder = ORDER[package].split(), ANALYZER / package
    prefix = f"seamline.{package}." if package else "seamline."
    backwards = [
        f"{path.relative_to(ANALYZER)} imports {name}"
        for path in folder.rglob("*.py")
        if not (part := path.relative_to(folder).parts[0].removesuffix(".py")).startswith("__")
        for name in imports_of(path)
        if name.startswith(prefix) and order.index(name.removeprefix(prefix).split(".")[0]) > order.index(part)
    ]
    assert backwards == []


def test_no_class_name_has_two_meanings():
    sources = [*ANALYZER.rglob("*.py"), *(ROOT / "collector").rglob("*.py")]
    names = Counter(name for path in sources for name in re.findall(r"^class (\w+)", path.read_text(), re.M))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_collector_knows_nothing_of_handoffs_or_the_store():
    names = {name.partition(".")[0] for path in (ROOT / "collector").rglob("*.py") for name in imports_of(path)}
    assert "grpc" in names
    assert not names & {"seamline", "duckdb"}
