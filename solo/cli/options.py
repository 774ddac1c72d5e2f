"""Options that several commands share."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from rules.spelling import plain

F = TypeVar("F", bound=Callable[..., object])


def _faces(
    _ctx: click.Context, _param: click.Parameter, text: str | None
) -> tuple[int, ...] | None:
    if text is None:
        return None
    faces = plain(text).replace(",", " ").split()
    if not all(re.fullmatch(r"0*[1-9][0-9]{0,8}", face) for face in faces):
        raise click.BadParameter("give the number on each die, such as 7,7,3.")
    return tuple(map(int, faces))


def _only_one(_ctx: click.Context, param: click.Parameter, given: tuple[object, ...]) -> object:
    if len(given) > 1:
        raise click.UsageError(f"{param.opts[0]} is given more than once, and takes only one.")
    return given[0] if given else None


# For an option whose second use would look like asking for both.
single_option = partial(click.option, multiple=True, callback=_only_one)

rolls_option = click.option(
    "--rolls", metavar="7,7,3", callback=_faces, help="Use these faces first, then the seed."
)
house_rules_option = single_option(
    "--house-rules", type=click.Path(path_type=Path), metavar="FILE", help="Override the rulebook."
)
versus_option = single_option(
    "--versus",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Compare with these house rules.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
html_option = click.option(
    "--html", type=click.Path(path_type=Path), metavar="FILE", help="Write a web page too."
)
out_option = click.option(
    "--out",
    "-o",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Where to write; - is standard output.",
)
hero_option = single_option(
    "--hero", metavar="ID-OR-FILE", help="A hero of the adventure, or a hero's file."
)
seed_option = click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same dice."
)


def together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def add(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return add
