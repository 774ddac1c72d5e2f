"""`solo journal`."""

from contextlib import closing
from pathlib import Path

import click

from solo.cli.options import out_option
from solo.cli.output import is_page, write_out
from solo.loading.sources import TABLE
from solo.play.journal import as_html, as_markdown, story_so_far
from solo.play.opening import slots_of
from solo.play.retelling import story_in_prose
from solo.play.saving.slots import DEFAULT_SLOT, About, open_store
from solo.play.table_prose import own_title
from solo.table.grammar import PERSONS


@click.command()
@click.argument("adventure")
@click.option("--slot", default=DEFAULT_SLOT, metavar="NAME", help="The save to tell.")
@click.option(
    "--html",
    type=click.Path(path_type=Path),
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="A web page, instead of Markdown.",
)
@click.option("--prose", is_flag=True, help="Only the story: no rolls, and a fight in a paragraph.")
@click.option(
    "--as",
    "person",
    type=click.Choice(list(PERSONS), case_sensitive=False),
    help="In the prose of a table, what to call the hero. The default is I or you, as you write.",
)
@out_option
def journal(
    adventure: str, slot: str, prose: bool, person: str | None, html: Path | None, out: Path | None
) -> None:
    """Tell a playthrough as a story, in Markdown or HTML."""
    with closing(open_store()) as store:
        [found] = slots_of(store, adventure, slot)
        about = About.of(found)
        if person and not about.source.startswith(TABLE):
            raise click.UsageError(
                "--as is for a table. An adventure is told in its writer's words."
            )
        if prose or person:
            story = story_in_prose(store, found.head, person)
        else:
            story = story_so_far(store, found.head)
        title, out = own_title(store, found.head) or about.title, out or html
    written = as_html if html or is_page(out) else as_markdown
    write_out(written(title, about.hero, story), out)
