"""`solo table`."""

from pathlib import Path
from typing import Unpack

import click

from solo.cli.options import single_option
from solo.cli.playing import HowToPlay, open_and_play, playing_options
from solo.loading.sources import TABLE


@click.command()
@click.argument("ruleset")
@single_option(
    "--tables",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Your own tables, in Markdown or TOML.",
)
@playing_options
def table(ruleset: str, **how: Unpack[HowToPlay]) -> None:
    """Play with no adventure: you tell the story, and Solo keeps the rules."""
    open_and_play(f"{TABLE}{ruleset}", **how)
