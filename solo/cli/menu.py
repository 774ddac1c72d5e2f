"""Bare `solo`: continue a game, pick an adventure, or sit down at the table."""

from contextlib import closing, suppress

import tomli

from rules.installed import games
from rules.names import title
from rules.prompts import Option, Prompt
from solo.cli.dialogue import ask_one
from solo.cli.playing import SessionOptions, open_and_play
from solo.loading.sources import TABLE, bundled, can_be_found
from solo.play.saving.slots import DEFAULT_SLOT, About, open_store

MOST_GAMES = 5  # the latest; `solo saves` lists them all

Entry = tuple[str, str, str, SessionOptions]  # its text, its note, what to play, and how


def menu() -> None:
    entries = [*_games_in_progress(), *_adventures(), *_tables()]
    options = [Option(str(n), text, note=note) for n, (text, note, *_) in enumerate(entries, 1)]
    with suppress(EOFError, KeyboardInterrupt):
        chosen = ask_one(Prompt("menu", options, question="What will you play?", default="1"))
        _, _, location, how = entries[int(chosen) - 1]
        open_and_play(location, **how)


def _games_in_progress() -> list[Entry]:
    with closing(open_store()) as store:
        games = [(slot.name, About.of(slot)) for slot in store.slots() if not slot.copy]
    entries: list[Entry] = []
    for name, about in games:
        if not about.ending and can_be_found(about.source):
            slot = "" if name == DEFAULT_SLOT else f' from "{name}"'
            note = ", ".join(filter(None, [about.hero, about.progress]))
            entries.append((f"Continue {about.title}{slot}", note, about.source, {"slot": name}))
    return entries[:MOST_GAMES]


def _adventures() -> list[Entry]:
    """The shortest first. Only each one's header is read, so the menu comes at once."""
    folders, entries = bundled(), list[Entry]()
    sizes = {name: sum(f.stat().st_size for f in folders[name].glob("*.toml")) for name in folders}
    for name in sorted(folders, key=sizes.__getitem__):
        text = (folders[name] / "adventure.toml").read_text(encoding="utf-8")
        header = tomli.loads(text)["adventure"]
        entries.append((f"Start {header['title']}", header["blurb"], name, {"new": True}))
    return entries


def _tables() -> list[Entry]:
    return [(f"Free play at the {title(name)} table", "", TABLE + name, {}) for name in games()]
