"""Putting a result where the user asked for it, and notices on standard error."""

import os
import re
import shlex
from pathlib import Path

import click

from solo.adventure.model import Adventure
from solo.authoring.warnings.unused import likely_slips
from solo.loading.files import write_named
from solo.script.prose import harmless


def write_out(text: str, path: Path | None, *, replace: bool = True) -> None:
    """To where the user said. No path, or `-`, is standard output."""
    if path is None or str(path) == "-":
        click.echo(text.encode(), nl=False)  # as bytes, or Windows would double a CSV's line ends
    else:
        write_named(path, text, replace=replace)
        wrote(path)


def is_page(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() in (".html", ".htm")


def wrote(path: Path) -> None:
    click.echo(harmless(f"Wrote {path}."), err=True)


def warn_of_slips(*adventures: Adventure) -> None:
    """A mistyped name in house rules that a player brought would silently add an entry."""
    for slip in dict.fromkeys(slip for each in adventures for slip in likely_slips(each)):
        click.echo(harmless(slip), err=True)


def to_paste(*words: object) -> str:
    """A command, quoted for the shells of this system."""
    if os.name != "nt":
        return shlex.join(map(str, words))
    plain = re.compile(r"[\w.:\\/=-]+")
    return " ".join(word if plain.fullmatch(word) else f'"{word}"' for word in map(str, words))
