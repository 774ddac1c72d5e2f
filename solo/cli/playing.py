"""What `solo play` and `solo table` share: their options, and sitting down to a game."""

import os
import sys
from pathlib import Path
from typing import TypedDict, Unpack

import click

from saves.database import default_path
from solo import Session
from solo.cli.options import hero_option, house_rules_option, rolls_option, seed_option, together
from solo.cli.output import warn_of_slips
from solo.play.locations import extras_from, load_from
from solo.play.saving.slots import DEFAULT_SLOT
from solo.terminal.json_lines import JsonFace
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


class SessionOptions(TypedDict, total=False):
    slot: str
    new: bool
    hero: str | None
    seed: int | None
    rolls: tuple[int, ...] | None
    real_dice: bool | None
    ironman: bool
    tables: Path | None
    at: str | None
    watch: bool


class HowToPlay(SessionOptions, total=False):
    house_rules: Path | None
    plain: bool
    as_json: bool


def open_and_play(
    location: str,
    house_rules: Path | None = None,
    plain: bool = False,
    as_json: bool = False,
    **how: Unpack[SessionOptions],
) -> None:
    adventure = load_from(location, extras_from(house_rules, how.get("hero"), how.get("tables")))
    warn_of_slips(adventure)
    is_scratch = how.get("watch") or how.get("at") is not None
    saves = None if is_scratch else default_path()
    with Session(adventure, saves=saves, brisk=not as_json, **how) as game:
        converse(game, _face(game, plain=plain, as_json=as_json))


def _face(game: Session, *, plain: bool, as_json: bool) -> Face:
    """The libraries that wrap text and draw a screen are slow to import, so each waits its turn."""
    if as_json:
        return JsonFace()
    can_redraw = sys.stdout.isatty() and os.environ.get("TERM", "").lower() not in _DUMB
    if plain or not (is_typed() and can_redraw):
        from solo.terminal.plain import PlainFace

        return PlainFace()
    from solo.terminal.interactive import InteractiveFace

    return InteractiveFace(game)
