from collections.abc import Iterator
from dataclasses import dataclass

from fastapi import APIRouter, HTTPException

from seamline.analysis.pipeline import read_run
from seamline.analysis.results.questions import Answer, Question, QuestionKind, RuleFate
from seamline.analysis.results.verdicts import CheckId
from seamline.grading.grader.answer_store import answers_behind
from seamline.grading.grader.service import Grader
from seamline.grading.labels.runs import whole_records
from seamline.server.backend import Backend, Served
from seamline.server.web.responses import Json
from seamline.store.conversations import read_stored_run

router = APIRouter()


@dataclass(frozen=True, slots=True)
class QuotedAnswer:
    handoff_id: str | None
    check_id: CheckId | None
    subgoal: str | None
    kind: QuestionKind
    item: str
    holds: bool
    quote: str
    model_version: str
    prompt_version: str
    # For a brief, whose answer is listed rule by rule.
    fate: RuleFate | None = None


@router.get("/api/v1/grader")
def get_grader(backend: Served) -> Json:
    """Whether a grader is configured, and what became of its questions since the server started."""
    if (grader := backend.part(Grader)) is None:
        return Json({"enabled": False})
    return Json(
        {
            "enabled": True,
            "model": grader.model.name,
            "prompt_version": grader.model.prompt_version,
            "questions": {"waiting": grader.waiting(), **grader.counts},
            "tokens": dict(grader.tokens),
            "fault": grader.state.fault(),
        }
    )


@router.get("/api/v1/grader/runs/{run_id}")
def get_answers(run_id: str, backend: Served) -> Json:
    """The model's answers behind one run's results, with what they quote. Empty once the run's spans have expired."""
    if not backend.store.query("SELECT 1 FROM runs WHERE id = ?", [run_id]):
        raise HTTPException(404, f"no run has the id {run_id}")
    return Json({"answers": quoted_answers(backend, run_id)})


def quoted_answers(backend: Backend, run_id: str) -> list[QuotedAnswer]:
    store, rules = backend.store, backend.rules.current
    run = store.run(run_id)
    answers = answers_behind(store, run) if run else None
    records = whole_records(store, run) if run and answers else None
    if run is None or records is None:
        return []
    found = read_run(read_stored_run(store.work, records, rules), rules, settled=run.settled, answers=answers)
    return [quoted for question, answer in (found.answered if found else ()) for quoted in _quoted(question, answer)]


def _quoted(question: Question, answer: Answer) -> Iterator[QuotedAnswer]:
    place = question.handoff_id, question.check_id, question.subgoal, question.kind
    versions = answer.model_version, answer.prompt_version
    for rule in answer.rules:
        said, evidence = rule.quotes(question)
        yield QuotedAnswer(*place, said, not rule.lost, evidence, *versions, rule.fate)
    if not answer.rules:
        item = "" if question.kind == "brief" else question.item
        yield QuotedAnswer(*place, item, bool(answer.holds), answer.quote(question), *versions)
