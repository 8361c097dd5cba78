"""Gathers the commands, and turns what goes wrong in them into one line and an exit code."""

import inspect
import io
import os
import sys
from collections.abc import Callable
from functools import cache
from typing import Annotated

import typer

from seamline.cli import commands
from seamline.common.discovery import modules_in
from seamline.common.errors import InputError
from seamline_collector.errors import FileError

BAD_INPUT = 2


def create_app() -> typer.Typer:
    app = typer.Typer(
        name="seamline",
        no_args_is_help=True,
        add_completion=False,
        # Rich's help takes longer to import than everything else together, and its tracebacks can print secrets.
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    )
    app.callback()(_seamline)
    for module in modules_in(commands):
        module.register(app)
    _keep_summaries_whole(app)
    return app


@cache
def root_command() -> Callable[..., object]:
    return typer.main.get_command(create_app())


def _keep_summaries_whole(app: typer.Typer) -> None:
    """Left to itself, a list of commands cuts each summary off at the edge of the terminal."""
    for command in app.registered_commands:
        command.short_help = command.short_help or (inspect.getdoc(command.callback) or "").partition("\n")[0]
    for group in app.registered_groups:
        if group.typer_instance:
            group.short_help = group.typer_instance.info.help
            _keep_summaries_whole(group.typer_instance)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Traces hold text in any script, and a terminal that cannot show it is no reason to fail.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            root_command()(prog_name="seamline")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again at exit, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (InputError, FileError) as error:
        print(f"seamline: {_one_line(str(error))}", file=sys.stderr)
        sys.exit(BAD_INPUT)


def _one_line(message: str) -> str:
    return "".join(character if character.isprintable() else " " for character in message).strip()


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"seamline {version('seamline')}")
        raise typer.Exit


def _seamline(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Find the handoffs in AI agents' OpenTelemetry traces, and score each one."""
