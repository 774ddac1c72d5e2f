"""`solo map`."""

from pathlib import Path

import click

from solo.authoring.review import review
from solo.cli.failures import fail
from solo.cli.options import out_option
from solo.cli.output import write_out, wrote
from solo.graph.page import Annotations, map_dot, map_page
from solo.loading.files import file_name, write_in
from solo.loading.sources import find_adventure
from solo.story.odds import opening_odds


@click.command("map")
@click.argument("adventure")
@click.option(
    "--dot", is_flag=True, help="Give Graphviz's DOT, on standard output unless --out is given."
)
@out_option
def map_(adventure: str, dot: bool, out: Path | None) -> None:
    """Draw an adventure's scenes as a web page, ID-map.html."""
    found = review(find_adventure(adventure))
    if found.adventure is None:
        fail(found)
    odds = {
        place: [preview.odds for preview in previews.values() if preview.odds is not None]
        for place, previews in opening_odds(found.adventure).items()
    }
    notes = Annotations(odds, found.by_scene)
    if dot or (out and out.suffix.lower() in (".dot", ".gv")):
        write_out(map_dot(found.adventure, notes), out)
    elif out:
        write_out(map_page(found.adventure, notes), out)
    else:
        name = f"{file_name(found.adventure.header.id).replace(' ', '-')}-map.html"
        wrote(write_in(Path(), name, map_page(found.adventure, notes), replace=True))
