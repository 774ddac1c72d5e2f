"""`solo import`."""

from pathlib import Path

import click

from rules.names import counted
from solo.adventure.problems import FileProblem
from solo.authoring.twine.adventure import LIST, TAKEN, Imported, imported, write_folder
from solo.authoring.twine.ids import Ids
from solo.authoring.twine.reading import read_stories
from solo.cli.output import to_paste
from solo.loading.files import file_name, refuse_if_taken
from solo.script.prose import harmless

MOST_SHOWN = 10  # of the things that were not carried over


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="A new or empty folder. If left out, it is named for the story.",
)
def import_(file: Path, out: Path | None) -> None:
    """Make an adventure of a Twine story.

    FILE is Twee, or a Twine 2 page or archive, in Harlowe or SugarCube.
    """
    stories, names, failed = read_stories(file), Ids(), False
    if out:
        refuse_if_taken(out, TAKEN)
    for story in stories:
        try:
            adventure = imported(story, file.parent)
            own = (out or Path()) / names.new(file_name(adventure.id))
            folder = out if out and len(stories) == 1 else own
            write_folder(adventure, folder)
        except FileProblem as problem:  # the rest of an archive is still worth having
            click.echo(harmless(str(problem)), err=True)
            failed = True
        else:
            click.echo(harmless(_report(story.title, adventure, folder)))
    raise click.exceptions.Exit(1 if failed else 0)


def _report(title: str, adventure: Imported, folder: Path) -> str:
    made = counted(adventure.scenes, "scene")
    made += f" and {counted(len(adventure.pictures), 'picture')}" if adventure.pictures else ""
    lines = [f'Imported "{title}" into {folder}, as {made}.', ""]
    if omissions := adventure.omissions:
        lines += ["Not carried over, but kept in comments:", "", *map(str, omissions[:MOST_SHOWN])]
        if len(omissions) > MOST_SHOWN:
            lines.append(f"…and {len(omissions) - MOST_SHOWN:,} more.")
        lines += ["", f"The whole list is in {folder / LIST}."]
    commands = (f"  {to_paste('solo', command, folder)}" for command in ("check", "play"))
    return "\n".join([*lines, "Try it with:", *commands])
