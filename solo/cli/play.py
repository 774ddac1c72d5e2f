"""`solo play`."""

from typing import Unpack

import click

from solo.cli.playing import HowToPlay, open_and_play, playing_options


@click.command()
@click.argument("adventure")
@click.option("--at", metavar="SCENE", help="Start at this scene, in a scratch slot.")
@click.option("--watch", is_flag=True, help="Reload when a file is saved, in a scratch slot.")
@playing_options
def play(adventure: str, **how: Unpack[HowToPlay]) -> None:
    """Play an adventure, or resume it.

    ADVENTURE is a bundled adventure's id, a folder, or a .toml file.
    """
    open_and_play(adventure, **how)
