"""`solo hero`."""

import os
from contextlib import closing
from itertools import count
from pathlib import Path

import click

from rules.builder import HeroTable, Workshop, at_random
from rules.dice import Dice, new_seed
from solo.cli.dialogue import ask_all
from solo.cli.failures import fail
from solo.cli.options import house_rules_option, out_option, rolls_option, seed_option
from solo.cli.output import to_paste
from solo.loading.files import file_name, write_in, write_named
from solo.loading.load import load_ruleset, read_value
from solo.loading.toml.documents import Toml
from solo.play.hero_file import carried, hero_toml, id_for
from solo.play.locations import extras_from
from solo.play.opening import saved_game
from solo.play.saving.slots import open_store
from solo.script.prose import harmless, one_line
from solo.script.scope import Flaws
from solo.story.state import new_state


@click.command()
@click.argument("ruleset")
@click.option("--random", "quick", is_flag=True, help="Let the dice answer every question.")
@click.option("--name", help="The hero's name.")
@click.option(
    "--from", "origin", metavar="ADVENTURE", help="Carry on the hero of a game that has ended."
)
@click.option("--slot", metavar="NAME", help="The save to carry the hero from.")
@out_option
@seed_option
@rolls_option
@house_rules_option
def hero(
    ruleset: str,
    origin: str | None,
    slot: str | None,
    name: str | None,
    out: Path | None,
    quick: bool,
    seed: int | None,
    rolls: tuple[int, ...] | None,
    house_rules: Path | None,
) -> None:
    """Build a hero, and write the file that `solo play --hero` takes."""
    if origin:
        table, things = _carry(ruleset, origin, slot)
    else:
        table, things = _build(ruleset, name, quick, seed, rolls, house_rules)
    table["name"] = one_line(harmless(name or "")) or table["name"]
    text = hero_toml(table, things)
    if str(out) == "-":
        click.echo(text, nl=False)
        return
    click.echo(text)  # first, so that the work is not lost if the file cannot be written
    if out:
        write_named(out, text)
    else:
        out = write_in(Path(), _free_name(file_name(id_for(table))), text)
    command = to_paste("solo", "play", "ADVENTURE", "--hero", out)
    click.echo(harmless(f"# Written to {out}. Play with: {command}"))


def _build(
    ruleset: str,
    name: str | None,
    quick: bool,
    seed: int | None,
    rolls: tuple[int, ...] | None,
    house_rules: Path | None,
) -> tuple[HeroTable, dict[str, Toml]]:
    adventure = load_ruleset(ruleset, extras_from(house_rules))
    dice = Dice(new_seed() if seed is None else seed, rolls or ())
    shop = Workshop(adventure.rulebook, dice, {}, [], named=name)
    building = adventure.ruleset.build_hero(shop)
    try:
        table = ask_all(at_random(building) if quick else building, shop.events)
    except (EOFError, KeyboardInterrupt):
        fail("\nThe hero was not finished, so nothing was written. For a quick one, add --random.")
    try:
        profile = read_value(adventure, adventure.ruleset.declares.hero, table)
    except Flaws as error:
        fail(f"The house rules made an illegal hero, so nothing was written. {error}")
    state = new_state(adventure, dice)
    state.hero = adventure.ruleset.new_sheet(adventure.rulebook, profile)
    return table, carried(state)[1]  # with what they need of the house rules


def _carry(ruleset: str, origin: str, slot: str | None) -> tuple[HeroTable, dict[str, Toml]]:
    with closing(open_store()) as store:
        game = saved_game(store, origin, slot)
    state = game.story.state
    if state.ruleset is not load_ruleset(ruleset).ruleset:
        fail(f"{origin} is played with the rules {state.adventure.header.rules}.")
    if not state.ending and not game.setup.table:
        fail("That game has not ended. Finish it, and its hero can be carried on.")
    return carried(state)


def _free_name(stem: str) -> str:
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.toml" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
