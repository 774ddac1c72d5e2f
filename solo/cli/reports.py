"""Showing a report in the form that the user asked for."""

import json
from pathlib import Path

import click

from solo.cli.output import write_out
from solo.playtest.report import Report
from solo.playtest.report_text import report_text


def show(report: Report, data: object, as_json: bool, html: Path | None) -> None:
    if html:
        write_out(report.html(), html)
    if as_json:
        click.echo(json.dumps(data))
    elif str(html) != "-":
        click.echo(report_text(report))
