"""`solo playtest`."""

from functools import partial
from pathlib import Path
from typing import Unpack

import click
from attrs import asdict

from rules.names import counted
from solo.cli.experiments import Experiment, Variants, experiment, experiment_options, variants_of
from solo.cli.output import to_paste, wrote
from solo.loading.files import WALKTHROUGHS, file_name, write_in
from solo.loading.sources import find_adventure, folder_of
from solo.play.locations import extras_from
from solo.playtest.findings import findings_json
from solo.playtest.findings_report import findings_report
from solo.playtest.measures import game_measures
from solo.playtest.study import Plan, setting_for
from solo.story.recording import Recording


@click.command()
@click.argument("adventure")
@click.option(
    "--bot",
    type=click.Choice(["random", "careful", "explorer"], case_sensitive=False),
    default="random",
    show_default=True,
    help="Who plays.",
)
@click.option(
    "--record", is_flag=True, help="Write a walkthrough for each ending that was reached."
)
@experiment_options
def playtest(
    adventure: str,
    bot: str,
    record: bool,
    runs: int,
    seed: int,
    jobs: int | None,
    house_rules: Path | None,
    as_json: bool,
    html: Path | None,
    **how: Unpack[Variants],
) -> None:
    """Have a bot play an adventure many times, and report how it went."""
    if record and (house_rules or how["sweep"]):
        raise click.UsageError("A walkthrough is played under the adventure's own rules.")
    path = find_adventure(adventure)
    plan = Plan(path=path, extras=extras_from(house_rules), bot=bot, seed=seed, traffic=bool(html))
    done = experiment(variants_of(plan, **how), runs, jobs)
    loaded, results = setting_for(done.plan).adventure, done.main()
    data, failures = findings_json(loaded, results), [*map(asdict, results.failures.values())]
    for name, other in list(done.variants.items())[1:]:
        failures += [asdict(each) | {"variant": name} for each in other.failures.values()]
        results.failures = other.failures | results.failures
    data["failures"] = failures
    if record:
        _record(done, folder_of(path))
    replay = ["solo", "play", adventure]
    replay += ["--house-rules", str(house_rules)] if house_rules else []
    replay += ["--hero", done.plan.hero] if done.plan.hero and done.plan.extras.hero else []
    title = f"{loaded.header.title}: {counted(results.everyone.games, 'game')} by the {bot} bot"
    report = partial(findings_report, title, done.wording(), results, to_paste(*replay))
    done.finish(data, report, game_measures(loaded), as_json, html)
    raise click.exceptions.Exit(1 if failures else 0)


def _record(done: Experiment, folder: Path) -> None:
    """These files are the bot's own, named bot-ENDING, so a later run may replace them."""
    setting = setting_for(done.plan)
    for ending, (seed, answers) in sorted(next(iter(done.variants.values())).examples.items()):
        story = setting.start(seed)
        recording = Recording({"adventure": setting.adventure.header.id, "seed": seed})
        for answer in answers:
            recording.answer(story, answer)
        name = f"{WALKTHROUGHS}/bot-{file_name(ending).replace(' ', '-')}.toml"
        wrote(write_in(folder, name, recording.text(), replace=True))
