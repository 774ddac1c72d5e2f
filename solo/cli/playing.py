"""What `solo play` and `solo table` share: their options, and sitting down to a game."""

import os
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click

from solo.cli.options import (
    extras_from,
    hero_option,
    house_rules_option,
    rolls_option,
    seed_option,
    together,
)
from solo.loading.sources import find_adventure
from solo.play.opening import Opener, Request
from solo.play.playthrough import Playthrough
from solo.play.saving.slots import DEFAULT_SLOT, open_store
from solo.play.watching import Watch
from solo.terminal.stdin import is_typed
from solo.terminal.transcript import Face, converse

_DUMB = ("dumb", "unknown")  # terminals that only print

playing_options = together(
    click.option("--slot", default=DEFAULT_SLOT, metavar="NAME", help="The save to play in."),
    click.option("--new", is_flag=True, help="Start again. The game in the slot is kept."),
    hero_option,
    seed_option,
    rolls_option,
    click.option(
        "--real-dice/--no-real-dice", default=None, help="Roll your own dice and type them in."
    ),
    click.option("--ironman", is_flag=True, help="No undo and no load."),
    house_rules_option,
    click.option(
        "--plain", is_flag=True, help="Plain text, for screen readers. Automatic when piped."
    ),
    click.option(
        "--json", "as_json", is_flag=True, help="Print one line of JSON for each line read."
    ),
)


def open_and_play(
    source: str,
    house_rules: Path | None = None,
    tables: Path | None = None,
    plain: bool = False,
    as_json: bool = False,
    **wishes: Any,
) -> None:
    with suppress(KeyboardInterrupt):
        request = Request(extras=extras_from(house_rules, wishes.get("hero"), tables), **wishes)
        watch = Watch(find_adventure(source)) if request.watch else None
        opener = Opener(source, request)
        with closing(open_store(scratch=request.is_scratch)) as store:
            game, opening = opener.open(store)
            converse(game, opening, _face(game, plain=plain, as_json=as_json), watch)


def _face(game: Playthrough, *, plain: bool, as_json: bool) -> Face:
    """Only the face in use is imported: the interactive one takes a tenth of a second."""
    if as_json:
        from solo.terminal.json_lines import JsonFace

        return JsonFace(game)
    can_redraw = sys.stdout.isatty() and os.environ.get("TERM", "").lower() not in _DUMB
    if plain or not (is_typed() and can_redraw):
        from solo.terminal.plain import PlainFace

        return PlainFace(game)
    from solo.terminal.interactive import InteractiveFace

    return InteractiveFace(game)
