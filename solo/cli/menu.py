"""Bare `solo`: continue a game, or pick an adventure."""

import os
from contextlib import closing, suppress
from typing import Any

import click

from rules.prompts import Option, Prompt
from saves.database import SaveError
from solo.adventure.load import load_adventure
from solo.adventure.sources import bundled
from solo.cli.failures import reported
from solo.cli.play import play
from solo.play.slots import DEFAULT_SLOT, About, open_store
from solo.terminal.dialogue import ask_one

MOST_GAMES = 5  # the latest; `solo saves` lists them all


def menu(ctx: click.Context) -> None:
    entries = _games_in_progress() + _adventures()
    options = [Option(str(n), text, note=note) for n, (text, note, _) in enumerate(entries, 1)]
    with suppress(EOFError, KeyboardInterrupt):
        chosen = ask_one(Prompt("menu", options, question="What will you play?", default="1"))
        ctx.invoke(play, **entries[int(chosen) - 1][2])


def _games_in_progress() -> list[tuple[str, str, dict[str, Any]]]:
    with reported(SaveError), closing(open_store()) as store:
        games = [(slot.name, About.of(slot)) for slot in store.slots() if not slot.copy]
    return [
        (
            f"Continue {about.title}" + ("" if name == DEFAULT_SLOT else f' from "{name}"'),
            about.progress,
            {"adventure": about.source, "slot": name},
        )
        for name, about in games
        if not about.ending and (about.source in bundled() or os.path.exists(about.source))  # noqa: PTH110
    ][:MOST_GAMES]


def _adventures() -> list[tuple[str, str, dict[str, Any]]]:
    headers = {name: load_adventure(folder).header for name, folder in bundled().items()}
    return [
        (f"Start {header.title}", header.blurb, {"adventure": name, "new": True})
        for name, header in headers.items()
    ]
