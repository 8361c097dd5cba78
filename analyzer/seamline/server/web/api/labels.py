import time

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, ConfigDict

from seamline.analysis.results.verdicts import CheckId, Status
from seamline.grading.grader.answer_store import answers_behind
from seamline.grading.labels.runs import labelled_run
from seamline.grading.labels.stored import put_labels, read_labels, remove_label
from seamline.server.backend import Served
from seamline.server.web.api.handoffs import find_verdict
from seamline.server.web.responses import Json

router = APIRouter()


class NewLabel(BaseModel):
    model_config = ConfigDict(extra="forbid")

    status: Status
    """What the check's status should be."""
    note: str = ""
    author: str = ""


@router.put("/api/v1/labels/{handoff_id}/{check_id}")
def set_label(handoff_id: str, check_id: CheckId, label: NewLabel, backend: Served) -> Json:
    """Say what one check of a handoff should be. An earlier label is kept in `earlier`. No verdict changes."""
    store, verdict = backend.store, find_verdict(backend.store, handoff_id)
    (put,) = put_labels(store, [verdict], check_id, label.status, time.time_ns(), note=label.note, author=label.author)
    return Json(put)


@router.delete("/api/v1/labels/{handoff_id}/{check_id}")
def delete_label(handoff_id: str, check_id: CheckId, backend: Served) -> Json:
    """Remove a label, with those that it replaced."""
    remove_label(backend.store, find_verdict(backend.store, handoff_id).id, check_id)
    return Json({})


@router.get("/api/v1/labels")
def list_labels(backend: Served) -> Json:
    """Every label, and the runs that the labelled handoffs are in now."""
    # A run takes another id when an earlier trace joins it, so the one in the label may be out of date.
    rows = backend.store.query("SELECT id, run_id FROM handoffs WHERE id IN (SELECT handoff_id FROM labels)")
    return Json({"labels": read_labels(backend.store), "runs": {row["id"]: row["run_id"] for row in rows}})


@router.get("/api/v1/labels/runs/{run_id}")
def get_labelled_run(run_id: str, backend: Served) -> Json:
    """A run with its records and the grader's answers; null once its spans have expired."""
    store = backend.store
    if (run := store.run(run_id)) is None:
        raise HTTPException(404, f"no run has the id {run_id}")
    return Json(labelled_run(store, run, answers_behind(store, run) or {}, backend.rules.current))
