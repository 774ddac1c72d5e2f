"""What `solo play` and `solo table` share: their options, and sitting down to a game."""

import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click

from rules.prompts import Refused
from saves.database import SaveError
from solo.adventure.problems import Unplayable, Unreadable
from solo.adventure.sources import find_adventure
from solo.cli.failures import reported
from solo.cli.options import (
    extras_from,
    hero_option,
    house_rules_option,
    rolls_option,
    seed_option,
    together,
)
from solo.play.opening import Opener, Request
from solo.play.playthrough import Playthrough
from solo.play.slots import DEFAULT_SLOT, open_store, slot_name
from solo.play.watching import Watch
from solo.story.heroes import WrongOptions
from solo.story.story import StoryError
from solo.terminal.transcript import Face, converse


def _slot(_ctx: click.Context, _param: click.Parameter, text: str) -> str:
    try:
        return slot_name(text)
    except Refused as error:
        raise click.BadParameter(str(error)) from None


playing_options = together(
    click.option(
        "--slot", default=DEFAULT_SLOT, metavar="NAME", callback=_slot, help="The save to play in."
    ),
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
    with reported(Unreadable, Unplayable, SaveError, StoryError), suppress(KeyboardInterrupt):
        request = Request(extras=extras_from(house_rules, wishes.get("hero"), tables), **wishes)
        try:
            watch = Watch(find_adventure(source)) if request.watch else None
            opener = Opener(source, request)
            with closing(open_store(scratch=request.is_scratch)) as store:
                game, opening = opener.open(store)
                converse(game, opening, _face(game, plain=plain, as_json=as_json), watch)
        except WrongOptions as error:
            raise click.UsageError(str(error)) from None


def _face(game: Playthrough, *, plain: bool, as_json: bool) -> Face:
    """Only the face in use is imported: the interactive one takes a tenth of a second."""
    if as_json:
        from solo.terminal.json_lines import JsonFace

        return JsonFace(game)
    if plain or not (sys.stdin.isatty() and sys.stdout.isatty()):
        from solo.terminal.plain import PlainFace

        return PlainFace(game)
    from solo.terminal.interactive import InteractiveFace

    return InteractiveFace(game)
