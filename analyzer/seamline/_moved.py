"""Keeps the import paths of earlier releases working. Nothing else in the tree knows them."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# From the old path to today's, below `seamline`. A package takes its modules along, and `module:name` is one name.
MOVED = {
    "alerts.delivery.choosing": "alerts.delivery.configured",
    "alerts.delivery.trial": "alerts.delivery.configured",
    "alerts.reading": "alerts.queries",
    "alerts.reading.queries": "alerts.queries.user_sql",
    "alerts.schema": "analysis.rules.alerts",
    "alerts.silences": "alerts.model",
    "analysis:ScoredRun": "analysis.pipeline:ScoredRun",
    "analysis:analyze": "analysis.pipeline:analyze",
    "analysis:brief_of": "analysis.briefs:brief_of",
    "analysis:iso_time": "analysis.public:iso_time",
    "analysis:read_run": "analysis.pipeline:read_run",
    "analysis:report_json": "analysis.public:report_json",
    "analysis:run_json": "analysis.public:run_json",
    "analysis:score_run": "analysis.pipeline:score_run",
    "analysis:split_runs": "analysis.pipeline:split_runs",
    "analysis:verdict_json": "analysis.public:verdict_json",
    "brief": "analysis.brief",
    "calibration": "grading.calibration",
    "cases": "tools.cases",
    "cases.beats": "tools.cases.story_line",
    "cli.parcels": "cli.import_batches",
    "context": "analysis.context",
    "context.amounts": "analysis.context.limits",
    "context.expected": "analysis.context.expectation",
    "context.needs": "analysis.context.facts",
    "context.remarks": "analysis.context.requests",
    "context.subject": "analysis.context.wording",
    "contracts": "analysis.contracts",
    "demo": "server.demo",
    "discovery": "common.discovery",
    "doctor": "tools.doctor",
    "drills": "server.drills",
    "drills.ledger": "server.drills.visit_store",
    "errors": "common.errors",
    "figures": "server.queries",
    "gate": "tools.gate",
    "grader": "grading.grader",
    "grader.ledger": "grading.grader.answer_store",
    "handoffs": "analysis.handoffs",
    "handoffs.ids": "analysis.handoffs.model",
    "handoffs.phantoms": "analysis.handoffs.announced",
    "labels": "grading.labels",
    "language": "analysis.language",
    "metrics": "server.metrics",
    "metrics.workings": "server.metrics.health",
    "privacy": "server.masking",
    "progress": "analysis.progress",
    "results": "analysis.results",
    "reviews": "analysis.reviews",
    "rulefiles": "common.rulefiles",
    "rulefiles.document": "common.rulefiles",
    "rulefiles.schema": "common.rulefiles",
    "rulefiles:Document": "common.rulefiles:YamlDocument",
    "rules": "analysis.rules",
    "rules.live": "server.live_rules",
    "runs": "analysis.runs",
    "runs.clocks": "analysis.runs.repairs",
    "runs.crossings": "analysis.handoffs.model",
    "runs.doubles": "analysis.runs.span_tree",
    "runs.folding": "analysis.runs.span_tree",
    "runs.links": "analysis.runs.continuations",
    "runs.loose": "analysis.runs.span_tree",
    "runs.nesting": "analysis.runs.repairs",
    "runs.oddities": "analysis.runs.traces",
    "runs.pauses": "analysis.handoffs.pauses",
    "runs.people": "analysis.runs.repairs",
    "runs.personas": "analysis.runs.repairs",
    "runs.replies": "analysis.runs.calls",
    "runs.requests": "analysis.handoffs.requests",
    "runs.sequence": "analysis.handoffs.sequence",
    "runs.succession": "analysis.handoffs.sequence",
    "runs.tool_details": "analysis.runs.calls",
    "runs.undelivered": "analysis.handoffs.undelivered",
    "runs.visits": "analysis.runs.invocations",
    "scoring": "server.scheduler",
    "scoring.scorer": "server.scheduler.loop",
    "scoring.scouts": "server.scheduler.pool",
    "scoring.settling": "server.scheduler.timing",
    "settings.access": "settings",
    "settings.addresses": "server.address",
    "settings.alerts": "settings",
    "settings.cluster": "settings",
    "settings.grader": "settings",
    "settings.loading": "settings",
    "settings.metrics": "settings",
    "settings.model": "settings",
    "settings.privacy": "settings",
    "settings.retention": "settings",
    "settings.section": "settings",
    "settings.server": "settings",
    "settings.sql": "settings",
    "sql": "store.sandbox",
    "sql:Limits": "store.sandbox:SqlLimits",
    "steps": "analysis.dialects",
    "steps.dialect": "analysis.dialects.schema",
    "steps.model": "analysis.dialects.steps",
    "steps.origin": "analysis.dialects.nodes",
    "steps.reader": "analysis.dialects.compiled",
    "steps.readers": "analysis.dialects.message_formats",
    "steps.reading": "analysis.dialects.detection",
    "store.embedded.join_rows": "store.embedded.joins",
    "store.embedded.known_traces": "store.embedded.index",
    "store.embedded.old_keys": "store.embedded.index",
    "suggest": "tools.suggest",
    "terminal": "tools.terminal",
    "verdicts": "analysis.scorecard",
    "verdicts.crossing": "analysis.scorecard.received",
    "verdicts.scorecard": "analysis.scorecard.schema",
    "verdicts.second_opinion": "analysis.scorecard.graded",
    "web": "server.web",
    "web.backend": "server.backend",
    "web.duty": "server.leader",
    "web.pages.overview": "server.web.pages.figures",
    "web.pages.reviews": "server.web.pages.figures",
    "web.pages.route": "server.web.pages.figures",
    "web.presenting.formats": "common.formats",
    "workers": "common.workers",
}


def moved_name(module: str, name: str) -> Any:
    """What `name` was in `module`, for a module's `__getattr__`."""
    if place := MOVED.get(f"{module.removeprefix('seamline.')}:{name}"):
        home, _, name = place.partition(":")
        return getattr(import_module(f"seamline.{home}"), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _new_path(old: str) -> str | None:
    package, *parts = old.split(".")
    for length in range(len(parts), 0, -1) if package == "seamline" else ():
        if new := MOVED.get(".".join(parts[:length])):
            return ".".join([package, new, *parts[length:]])
    return None


class OldPaths:
    """An import hook that gives an old path a module with the same objects as today's."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        new = _new_path(name)
        return ModuleSpec(name, self, is_package=True) if new and find_spec(new) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        today = vars(import_module(_new_path(module.__name__) or ""))
        # A function with its module's name, such as `scorecard`, would be replaced by a later import of that module.
        for name in today.get("__all__", ()):
            if f"{today['__name__']}.{name}" in sys.modules:
                import_module(f"{module.__name__}.{name}")
        names = vars(module)
        names.update({name: value for name, value in today.items() if not name.startswith("__")})
        prefix = module.__name__.removeprefix("seamline.") + ":"
        renamed = [old.removeprefix(prefix) for old in MOVED if old.startswith(prefix)]
        names.update({name: moved_name(module.__name__, name) for name in renamed})
        if "__all__" in today:
            names["__all__"] = [*today["__all__"], *renamed]


def install() -> None:
    # First, or the bytecode folder that an old package left in a checkout would be found as an empty package.
    sys.meta_path.insert(0, OldPaths())
