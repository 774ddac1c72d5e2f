"""`solo stats`."""

from contextlib import closing
from itertools import groupby
from pathlib import Path

import click
from attrs import asdict, evolve

from rules.names import counted
from solo.adventure.model import Adventure
from solo.adventure.problems import FileProblem, Unplayable
from solo.adventure.renames import Renames
from solo.cli.options import html_option, json_option
from solo.cli.output import write_out
from solo.cli.reports import show
from solo.loading.load import load_ruleset
from solo.loading.sources import TABLE
from solo.play.locations import load_from
from solo.play.opening import slots_of
from solo.play.saving.history import Played, games_played
from solo.play.saving.slots import open_store
from solo.playtest import luck
from solo.playtest.findings import findings_json
from solo.playtest.findings_report import findings_report
from solo.playtest.report import Report, Section
from solo.playtest.study import Results
from solo.playtest.tally import Tally
from solo.playtest.wording import Wording
from solo.table.figures import FIGURES, figures


@click.command()
@click.argument("adventure", required=False)
@click.option("--slot", metavar="NAME", help="Only this save.")
@click.option(
    "--csv",
    "csv_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Export the rolls; - is standard output.",
)
@json_option
@html_option
def stats(
    adventure: str | None, slot: str | None, csv_file: Path | None, as_json: bool, html: Path | None
) -> None:
    """Figures from your own saved games, and your luck against the odds."""
    with closing(open_store()) as store:
        games = list(games_played(store, slots_of(store, adventure, slot)))
    games.sort(key=lambda game: game.slot.adventure)
    rolls = [
        luck.OwnRoll(
            *(game.slot.adventure, game.slot.name, turn, game.about.hero, roll.skill),
            *(roll.faces, roll.their_faces, roll.odds, roll.result, notes),
        )
        for game in games
        for turn, roll, notes in game.rolls
        if not roll.who
    ]
    if csv_file:
        text, is_piped = luck.as_csv(rolls), str(csv_file) == "-"
        # Without the mark, Excel takes UTF-8 for the system's own encoding.
        write_out(text if is_piped or text.isascii() else f"\ufeff{text}", csv_file)
        if is_piped:
            return
    report = Report(f"Your play: {counted(len(games), 'game')}", luck.luck_sections(rolls))
    adventures = {}
    for name, group in groupby(games, lambda game: game.slot.adventure):
        loaded, results = _tallied(played := list(group))
        own = findings_report("", Wording(loaded), results, "", show_unseen=False)
        report.sections += [evolve(each, title=f"{name}: {each.title}") for each in own.sections]
        adventures[name] = findings_json(loaded, results)
        if loaded.location.startswith(TABLE):
            counts = figures(record for game in played for record in game.records)
            rows = [(FIGURES[key], f"{count:,}") for key, count in counts.items()]
            report.sections.append(
                Section(f"{name}: The campaign", ("", "Count"), rows, whole=True)
            )
            adventures[name] |= {"campaign": counts}
        if adventure:
            report.adventure, report.traffic = own.adventure, own.traffic
    data = {
        "luck": asdict(luck.luck(rolls)),
        "rolls": [*map(asdict, rolls)],
        "adventures": adventures,
    }
    show(report, data, as_json, html)


def _tallied(games: list[Played]) -> tuple[Adventure, Results]:
    about, results = games[0].about, Results()
    try:
        loaded = load_from(about.source)
    except (FileProblem, Unplayable):  # moved or broken since, but its games can be counted
        loaded = load_ruleset(about.rules)
    renames, scenes = Renames(loaded), {scene.place: scene.id for scene in loaded.scenes.values()}
    for game in games:
        places, events = set(map(renames.key, game.places)), game.events(renames)
        tally, measures = Tally(), {"choices": game.choices, str(game.about.ending): 1}
        tally.add_game(events, places, loaded.ruleset.resource, measures)
        tally.happened.update(record["event"] for record in game.records)
        if game.ending:
            tally.endings[scenes.get(renames.now("scene", game.ending), game.ending)] += 1
            tally.traffic.update(places)
        else:  # its rolls count, but it is not yet a game won or lost
            tally = Tally(checks=tally.checks, visited=tally.visited, happened=tally.happened)
        results.by_hero[game.about.hero] += tally
    return loaded, results
