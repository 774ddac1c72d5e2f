"""`solo script`."""

from pathlib import Path

import click

from solo.authoring.proof import as_page, as_text, lines_of
from solo.cli.options import out_option
from solo.cli.output import is_page, write_out
from solo.loading.load import load_sources
from solo.loading.sources import find_adventure, read_sources


@click.command()
@click.argument("adventure")
@click.option("--html", is_flag=True, help="A web page that prints well, instead of text.")
@out_option
def script(adventure: str, html: bool, out: Path | None) -> None:
    """List every line that a player could read, for a proofreader."""
    loaded = load_sources(read_sources(find_adventure(adventure)), keep_manuscript=True)
    header, lines = loaded.header, lines_of(loaded)
    if html or is_page(out):
        write_out(as_page(header.title, header.language, lines), out)
    else:
        write_out(as_text(header.title, lines), out)
