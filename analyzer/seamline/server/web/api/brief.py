from typing import Literal

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

from seamline.analysis.brief.markdown import to_markdown
from seamline.analysis.brief.model import Brief
from seamline.analysis.briefs import brief_of
from seamline.analysis.rules import Rules
from seamline.common.errors import InputError
from seamline.grading.grader.answer_store import answers_behind
from seamline.server.backend import Served
from seamline.server.web.responses import Json
from seamline.store.conversations import read_stored_run
from seamline.store.interface import Store

router = APIRouter()

_IDS_SHOWN = 5
_EXACT = """
    SELECT id AS handoff_id, run_id FROM handoffs WHERE id = $id
    UNION ALL SELECT NULL, id FROM runs WHERE id = $id
"""
_BY_PREFIX = f"""
    SELECT id AS handoff_id, run_id FROM handoffs WHERE starts_with(id, $id)
    UNION ALL SELECT NULL, id FROM runs WHERE starts_with(id, $id)
    ORDER BY ALL LIMIT {_IDS_SHOWN + 1}
"""


@router.get("/api/v1/briefs/{id}", response_model=Brief)
def get_brief(id: str, backend: Served, format: Literal["json", "markdown"] = "json") -> Response:
    """What the next worker inherits from a handoff or a run. The start of an id is enough, if only one has it."""
    brief = find_brief(backend.store, backend.rules.current, id)
    return Json(brief) if format == "json" else Response(to_markdown(brief), media_type="text/markdown")


def find_brief(store: Store, rules: Rules, prefix: str) -> Brief:
    rows = store.query(_EXACT, {"id": prefix.lower()}) or store.query(_BY_PREFIX, {"id": prefix.lower()})
    ids = [row["handoff_id"] or row["run_id"] for row in rows]
    if len(ids) > 1:
        more = ", ..." if len(ids) > _IDS_SHOWN else ""
        raise InputError(f"several ids start with {prefix}: {', '.join(ids[:_IDS_SHOWN])}{more}")
    run = store.run(rows[0]["run_id"]) if rows else None
    if run is None:
        raise HTTPException(404, f"no handoff or run has an id that starts with {prefix}")
    with store.room_for(run.trace_ids):
        records = store.records(run.trace_ids)
        # A brief from part of a run would say that work which was done is not on record.
        if len(records.spans) < run.spans:
            raise HTTPException(
                410, f"spans of run {run.id} have expired, and a brief is made from them; its verdicts remain"
            )
        brief = brief_of(
            read_stored_run(store.work, records, rules),
            rules,
            rows[0]["handoff_id"],
            settled=run.settled,
            answers=answers_behind(store, run),
        )
    if brief is None:
        raise HTTPException(
            409, f"the present rules no longer find {ids[0]} in its spans; seamline rescore applies them"
        )
    return brief
