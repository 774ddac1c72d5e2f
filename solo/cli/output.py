"""Putting a result where the user asked for it."""

import json
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from solo.adventure.new_file import create
from solo.cli.failures import fail

if TYPE_CHECKING:
    from solo.playtest.report import Report


def write_out(text: str, path: Path | None, *, replace: bool = True) -> None:
    """No path, or `-`, is standard output."""
    if path is None or str(path) == "-":
        try:
            click.echo(text, nl=False)
        except BrokenPipeError:
            raise  # the reader has seen enough, and click ends quietly
        except OSError as error:
            fail(f"The output was not written: {error.strerror}.")
        return
    # A page that Solo made can be made again; an adventure cannot.
    if replace and path.suffix.lower() in (".toml", ".db") and path.exists():
        fail(f"{path} was not written over, since it may be an adventure or a save.")
    try:
        if replace and os.path.lexists(path):
            path.write_text(text, encoding="utf-8", newline="")
        else:
            create(path, text, newline="")
    except OSError as error:
        fail(f"{path} was not written: {error.strerror}.")
    click.echo(f"Wrote {path}.", err=True)


def file_name(text: str) -> str:
    """Text from an adventure, made safe to be a part of a file's name."""
    return re.sub(r"[^\w-]+", "-", text).strip("-")[:100] or "adventure"


def show(report: "Report", data: object, as_json: bool, html: Path | None) -> None:
    if html:
        write_out(report.html(), html)
    if as_json:
        click.echo(json.dumps(data))
    elif str(html) != "-":
        from solo.terminal.reports import report_text

        click.echo(report_text(report))
