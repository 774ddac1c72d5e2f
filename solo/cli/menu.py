"""Bare `solo`: continue a game, or pick an adventure."""

import os
from contextlib import closing, suppress
from typing import Any

import click

from rules.prompts import HERO, Refused
from saves.database import SaveError
from solo.adventure.load import load_adventure
from solo.adventure.sources import bundled
from solo.cli.failures import reported
from solo.cli.play import play
from solo.play import matching
from solo.play.slots import DEFAULT_SLOT, About, open_store
from solo.play.view import Shown, View
from solo.terminal.layout import Layout
from solo.terminal.stdin import read_line

MOST_GAMES = 5  # the latest; `solo saves` lists them all


def menu(ctx: click.Context) -> None:
    entries = _games_in_progress() + _adventures()
    options = [
        Shown(number, str(number), text, None, note, None, ())
        for number, (text, note, _) in enumerate(entries, 1)
    ]
    layout = Layout(styled=False)
    click.echo("\n".join(layout.prompt(View(HERO, "What will you play?", options, "1", False))))
    with suppress(EOFError, KeyboardInterrupt):
        if chosen := _choose(options):
            ctx.invoke(play, **entries[chosen.number - 1][2])


def _choose(options: list[Shown]) -> Shown | None:
    while True:
        click.echo("\n> ", nl=False)
        line = read_line().strip() or "1"
        if line.casefold() in ("quit", "q", "exit"):
            return None
        try:
            return matching.exactly(options, line) or matching.by_words(options, line, ["quit"])
        except Refused:
            click.echo(f"Type a number from 1 to {len(options)}, or quit.")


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
