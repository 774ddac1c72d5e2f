"""`solo publish`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from solo.authoring.deep.check import deep_check
from solo.authoring.review import review
from solo.cli.failures import fail
from solo.cli.options import out_option
from solo.cli.output import to_paste, write_out
from solo.loading.files import file_name
from solo.loading.sources import find_adventure, folder_of
from solo.web.publish import page_of
from solo.web.runtime import VERSION, cached, from_folder

SEARCH = 3  # seconds of the deep check


@click.command()
@click.argument("adventure")
@out_option
@click.option(
    "--runtime",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help=f"A folder that holds Pyodide {VERSION}, so that nothing is downloaded.",
)
def publish(adventure: str, out: Path | None, runtime: Path | None) -> None:
    """Make one web page that plays an adventure, with no network."""
    path = find_adventure(adventure)
    found = review(path)
    problems = list(found.problems)
    if found.adventure:
        problems += deep_check(found.adventure, SEARCH).problems
    for problem in problems:
        click.echo(str(problem), err=True)
    if not found.adventure or any(problem.severity == "error" for problem in problems):
        command = to_paste("solo", "check", adventure, "--deep")
        fail(f"Nothing was published. Mend the errors first; `{command}` tells more.")
    files = from_folder(runtime) if runtime else cached(_progress)
    page = page_of(found.adventure, folder_of(path), files)
    write_out(page, out or Path(f"{file_name(found.adventure.header.id)}.html"))


@contextmanager
def _progress(size: int) -> Iterator[Callable[[int], None]]:
    label = f"Fetching Pyodide {VERSION}, this once"
    with click.progressbar(
        length=size, label=label, width=24, show_eta=False, file=sys.stderr
    ) as bar:
        yield bar.update
