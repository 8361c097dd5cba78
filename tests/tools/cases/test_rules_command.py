import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from seamline.analysis.rules.files import BUILT_IN, rule_files
from seamline.common.rulefiles import read_document
from tests.support.parcels import BROKEN, seamline, write_stories

SCHEMA = Path(__file__).parents[3] / "docs" / "reference" / "rules.schema.json"
WORKFLOW = {"name": "ship", "subgoals": [{"name": n, "tool": n} for n in ("find_parcel", "book_courier", "pay")]}


@pytest.fixture
def run(tmp_path):
    def run(command="test", *flags, **case):
        (tmp_path / "a.cases.yaml").write_text(yaml.safe_dump({"cases": [{"name": "mine", **case}]}, sort_keys=False))
        return seamline("rules", command, tmp_path, *flags)

    return run


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ({"sender": "desk"}, {"sender": "shipping"}),
        ({"kind": "transfer"}, {"kind": "delegate"}),
        ({"decision": "fail"}, {"score": 8}),
        ({"contract": None}, {"contract": "some"}),
        ({"defects": ["context_dropped"]}, {"defects": []}),
        ({"lost": ["NEVER leave"]}, {"lost": []}),
        ({"broken": True}, {"lost": ["never leave", "Oslo by night"]}),
        ({"checks": {"constraints": "fail"}}, {"checks": {"constraints": "pass"}}),
        ({"context": {"neighbour": "dropped"}}, {"context": {"no such words": "dropped"}}),
    ],
)
def test_every_expectation_can_pass_and_can_fail(run, tmp_path, right, wrong):
    assert run(story=BROKEN, expect=[right]).out == "1 case: 1 passed, 0 failed\n"
    done = run(story=BROKEN, expect=[wrong])
    assert done.code == 1
    assert done.out.startswith(f"{tmp_path}/a.cases.yaml:2: failed: mine\n    handoff 1 (desk -> shipping): ")


def test_an_empty_list_asserts_silence(run):
    assert "handoffs: expected 0, found 1: desk -> shipping" in run(story=BROKEN, expect=[]).out
    assert run(story=[{"user": "Hi"}, {"say": "Hello."}], expect=[]).code == 0


def test_progress_and_the_number_of_runs(run):
    assert run(story=BROKEN, workflows=[WORKFLOW], run={"progress": 0.67, "stuck_at": "pay"}, runs=1).code == 0
    done = run(story=BROKEN, workflows=[WORKFLOW], run={"progress": 1, "stuck_at": None}, runs=2)
    assert [line.split(":")[0].strip() for line in done.out.splitlines()[1:-1]] == ["runs", "progress", "stuck_at"]


def test_a_known_gap_must_still_be_one(run):
    done = run(story=BROKEN, expect=[], known_gap="not yet")
    assert (done.code, done.out.splitlines()[-1]) == (0, "1 case: 0 passed, 0 failed, 1 known gap")
    done = run(story=BROKEN, expect=[{}], known_gap="not yet")
    assert (done.code, "remove `known_gap`" in done.out) == (1, True)


def test_a_case_may_read_a_file_and_runs_with_the_rules_beside_it(run, tmp_path):
    write_stories(tmp_path / "trace.jsonl", BROKEN)
    (tmp_path / "a.yaml").write_text("contracts: [{name: beside, sender: desk}]")
    done = run("check", file="trace.jsonl", expect=[{"contract": "beside"}])
    assert done.code == 0
    assert "1 contract," in done.out and "1 passed" in done.out
    own = [{"name": "own", "sender": "desk", "receiver": "shipping"}]
    assert run(file="trace.jsonl", contracts=own, expect=[{"contract": "own"}]).code == 0


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ({"story": []}, "needs 'expect'"),
        ({"expect": []}, "exactly one of"),
        ({"file": "gone.jsonl", "expect": []}, "there is no file"),
        ({"story": [{"user": "a", "say": "b"}], "expect": []}, "'say' does not go with 'user'"),
        ({"story": [{"tranfser": "b"}], "expect": []}, "did you mean 'transfer'"),
        ({"story": [], "expect": [{"checks": {"outcom": "pass"}}]}, "'outcome'"),
    ],
)
def test_a_bad_case_names_its_line(run, tmp_path, case, cause):
    done = run("check", **case)
    assert done.code == 2
    assert done.err.startswith(f"seamline: {tmp_path}/a.cases.yaml:")
    assert cause in done.err


def test_running_nothing_is_no_success(run, tmp_path):
    assert seamline("rules", "check", tmp_path).code == 2
    assert run("test", "-k", "other", story=BROKEN, expect=[{}]).code == 2


def test_a_rule_in_a_case_file_is_refused_since_it_would_never_apply(tmp_path):
    (tmp_path / "a.cases.yaml").write_text("cases: []\ncontracts: [{name: lost}]")
    assert "a.cases.yaml:2: 'contracts' has no effect" in seamline("rules", "check", tmp_path).err


def test_the_published_schema_is_current():
    assert seamline("rules", "schema").out == SCHEMA.read_text(), f"run: seamline rules schema > {SCHEMA}"


def test_the_schema_accepts_our_rules_and_refuses_a_misspelt_key():
    schema = json.loads(seamline("rules", "schema").out)
    validator = jsonschema.Draft202012Validator(schema)
    validator.check_schema(schema)
    for path in rule_files(BUILT_IN):
        assert [error.message for error in validator.iter_errors(read_document(path).data)] == [], path
    validator.validate({"scorecard": {"ready_at": 8}, "cases": [{"name": "a", "story": BROKEN, "expect": []}]})
    assert not validator.is_valid({"contracts": [{"name": "a", "outcom": {"tool": "t"}}]})
    assert not validator.is_valid({"contracts": [{"sender": "a"}]})
