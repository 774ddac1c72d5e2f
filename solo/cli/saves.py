"""`solo saves`."""

import json
from contextlib import closing
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import click

from saves.archive import export_slot, import_slot
from solo.cli.output import write_out
from solo.play.saving.slots import (
    About,
    existing_slot,
    kept_notice,
    last_played,
    listing,
    open_store,
    slot_name,
)
from solo.script.prose import harmless
from solo.terminal.stdin import is_typed


@click.group(invoke_without_command=True)
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
@click.pass_context
def saves(ctx: click.Context, as_json: bool) -> None:
    """List saved games, or rename, delete, export or import one."""
    if ctx.invoked_subcommand is not None:
        return
    with closing(open_store()) as store:
        slots = store.slots()
    if as_json:
        click.echo(json.dumps([listing(slot) for slot in slots]))
        return
    lines = [f"Saves in {store.path}" if slots else "There are no saves yet."]
    by_adventure = attrgetter("adventure")
    for adventure, group in groupby(sorted(slots, key=by_adventure), by_adventure):
        own = list(group)
        room = max(len(slot.name) for slot in own)
        lines += ["", f"{adventure} ({About.of(own[0]).title})"]
        lines += [f"  {s.name:{room}}  {last_played(s)}  {About.of(s).progress}" for s in own]
    click.echo(harmless("\n".join(lines)))


@saves.command()
@click.argument("adventure")
@click.argument("slot")
@click.argument("new_name")
def rename(adventure: str, slot: str, new_name: str) -> None:
    """Give a save another name. ADVENTURE is the id in the list."""
    with closing(open_store()) as store:
        name = slot_name(new_name)
        store.rename(existing_slot(store, adventure, slot), name)
    click.echo(f'Renamed to "{name}".')


@saves.command()
@click.argument("adventure")
@click.argument("slot")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(adventure: str, slot: str, yes: bool) -> None:
    """Delete a save for good."""
    with closing(open_store()) as store:
        found = existing_slot(store, adventure, slot)
        what = harmless(f'"{found.name}" ({About.of(found).progress})')
        if not yes and is_typed():
            click.confirm(f"Delete {what} for good?", abort=True)
        store.delete(found)
    click.echo(f"Deleted {what}.")


@saves.command()
@click.argument("adventure")
@click.argument("slot")
@click.argument("file", type=click.Path(path_type=Path), required=False)
def export(adventure: str, slot: str, file: Path | None) -> None:
    """Write a save, with its whole history, to a new FILE or to standard output."""
    with closing(open_store()) as store:
        text = export_slot(store, existing_slot(store, adventure, slot))
    write_out(text, file, replace=False)


@saves.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--slot", metavar="NAME", help="The name to give it, instead of the one it had.")
def import_(file: Path, slot: str | None) -> None:
    """Add a save that was exported."""
    with closing(open_store()) as store:
        added, kept = import_slot(store, file, slot and slot_name(slot))
    message = f'Imported as "{added.name}" for {added.adventure}.'
    click.echo(harmless(message + kept_notice(kept, "The save of that name")))
