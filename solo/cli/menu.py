"""Bare `solo`: continue a game, pick an adventure, or sit down at the table."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import tomli

from rules.installed import rulebooks
from rules.names import title
from rules.prompts import Option, Prompt
from saves.database import SaveError
from solo.adventure.sources import bundled
from solo.cli.failures import reported
from solo.cli.playing import open_and_play
from solo.play.opening import TABLE
from solo.play.slots import DEFAULT_SLOT, About, open_store
from solo.terminal.dialogue import ask_one

MOST_GAMES = 5  # the latest; `solo saves` lists them all

Entry = tuple[str, str, dict[str, Any]]  # its text, its note, and what to play


def menu() -> None:
    entries = [*_games_in_progress(), *_adventures(), *_tables()]
    options = [Option(str(n), text, note=note) for n, (text, note, _) in enumerate(entries, 1)]
    with suppress(EOFError, KeyboardInterrupt):
        chosen = ask_one(Prompt("menu", options, question="What will you play?", default="1"))
        open_and_play(**entries[int(chosen) - 1][2])


def _games_in_progress() -> list[Entry]:
    with reported(SaveError), closing(open_store()) as store:
        games = [(slot.name, About.of(slot)) for slot in store.slots() if not slot.copy]
    return [
        (
            f"Continue {about.title}" + ("" if name == DEFAULT_SLOT else f' from "{name}"'),
            ", ".join(filter(None, [about.hero, about.progress])),
            {"source": about.source, "slot": name},
        )
        for name, about in games
        if not about.ending
        and (
            about.source in bundled()
            or about.source.startswith(TABLE)
            or Path(about.source).exists()
        )
    ][:MOST_GAMES]


def _adventures() -> list[Entry]:
    """The shortest first. Only each one's header is read, so the menu comes at once."""
    folders = sorted(
        bundled().items(),
        key=lambda pair: sum(file.stat().st_size for file in pair[1].glob("*.toml")),
    )
    headers = {
        name: tomli.loads((folder / "adventure.toml").read_text(encoding="utf-8"))["adventure"]
        for name, folder in folders
    }
    return [
        (f"Start {header['title']}", header["blurb"], {"source": name, "new": True})
        for name, header in headers.items()
    ]


def _tables() -> list[Entry]:
    return [
        (f"Free play at the {title(name)} table", "", {"source": TABLE + name})
        for name in rulebooks()
    ]
