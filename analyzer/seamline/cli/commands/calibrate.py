"""`seamline calibrate`: hold the rules and the grader to a set of labels."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from seamline.cli.options import Config, Data, RuleFolders, TableFormat, Url
from seamline.common.errors import InputError

if TYPE_CHECKING:
    from seamline.analysis.rules import Rules
    from seamline.grading.calibration.report import LabelledBatch
    from seamline.grading.grader.on_demand import OnDemand
    from seamline.settings import Settings

_MOST_WARNINGS = 10


def register(app: typer.Typer) -> None:
    app.command()(calibrate)


def calibrate(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH", help="The trace files that a CSV of labels is about.")
    ] = None,
    labels: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A CSV file, or a file or folder of rule test cases.  [default: the store's]"
        ),
    ] = None,
    rules_only: Annotated[bool, typer.Option("--no-grader", help="Do not ask the configured grader.")] = False,
    rules: RuleFolders = None,
    data: Data = None,
    url: Url = None,
    output: Annotated[TableFormat, typer.Option("--format", help="How to print the result.")] = TableFormat.TABLE,
    config: Config = None,
) -> None:
    """Compare the rules, and the grader if one is configured, with labels.

    Gives precision, recall and Cohen's kappa for each check, and lists the disagreements. The traces are scored
    afresh with this command's rules and grader, and nothing is stored, so either can be tried before it is used.
    """
    import msgspec

    from seamline.analysis.rules import load_rules
    from seamline.cli.commands._traces import grader_for
    from seamline.grading.calibration import printing, report
    from seamline.settings import load_settings
    from seamline.tools.terminal import make_console, warn

    if labels and (data or url):
        raise InputError("calibrate: name a labels file, or a store with --data or --url, but not both")
    if bool(paths) != bool(labels and labels.suffix.lower() == ".csv"):
        raise InputError("calibrate: trace files and a CSV go together, as in `calibrate traces/ --labels labels.csv`")
    settings = load_settings(config, rules=rules, data=data, url=url)
    in_force = load_rules(*settings.rules)
    grader = grader_for(settings) if settings.grader_url and not rules_only else None
    skipped: list[str] = []
    samples: Iterable[LabelledBatch]
    if labels:
        samples = _from_files(labels, paths or [], settings, in_force, skipped, masked=grader is not None)
    else:
        samples = _from_store(settings, in_force, grader, skipped)
    result = report.calibrate(samples, grader)
    result.skipped += skipped
    for line in result.skipped[:_MOST_WARNINGS]:
        warn(f"left out {line}")
    if len(result.skipped) > _MOST_WARNINGS:
        warn(f"left out {len(result.skipped) - _MOST_WARNINGS} more; --format json lists them")
    for line in grader.warnings() if grader else ():
        warn(line)
    if not result.checks:
        how = "" if labels else "; label some checks on the page /labels, or name a file with --labels"
        raise InputError(f"{labels or 'the store'}: no labels to compare with{how}")
    if output is TableFormat.JSON:
        print(msgspec.json.encode(result).decode())
        return
    console = make_console()
    for part in printing.parts_of(result):
        console.print(part)


def _from_files(
    labels: Path, paths: list[Path], settings: Settings, rules: Rules, skipped: list[str], *, masked: bool
) -> Iterator[LabelledBatch]:
    from seamline.cli.commands._traces import mask, read_batch
    from seamline.grading.calibration.files import read_cases, read_table
    from seamline.grading.calibration.report import LabelledBatch

    truths = read_table(labels) if paths else []
    for sample in [LabelledBatch(read_batch(paths), rules, truths)] if paths else read_cases(labels, rules, skipped):
        if masked:
            mask(sample.batch, settings)
        yield sample


def _from_store(settings: Settings, rules: Rules, grader: OnDemand | None, skipped: list[str]) -> list[LabelledBatch]:
    """A list, so that the data folder is let go of before any model is waited for."""
    from seamline.cli.client import connect
    from seamline.cli.commands._labelled import labelled_runs
    from seamline.grading.calibration.report import LabelledBatch, TrueStatus
    from seamline.tools.terminal import warn

    samples, versions = [], set()
    with connect(settings) as api:
        for run, labels in labelled_runs(api, lambda _: True, skipped):
            versions.add(run.result.rules_version)
            if grader:
                grader.remember(run.answers)
            truths = [TrueStatus(one.handoff_id, one.check_id, one.status, one.handoff_id, one.note) for one in labels]
            samples.append(LabelledBatch(run.batch(), rules, truths, run.result.settled, run.earlier))
    if versions and rules.version not in versions:
        warn("these are not the rules that the store was scored with; name those with --rules to measure them")
    return samples
