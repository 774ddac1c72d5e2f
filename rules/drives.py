"""Drives in a hero's own words. No writer's choice can play one, so the player says when."""

from collections.abc import Callable, Iterable

from attrs import define

from rules.events import Event, Voice, Words
from rules.names import title
from rules.prompts import Option, Procedure, Prompt, ask
from rules.ruleset import Command
from rules.sheet import Drive
from rules.world import AnyWorld, WorldT


@define(eq=False)
class Acted(Event):
    kind = "acted"
    drive: str
    text: str

    def words(self) -> Iterable[Words]:
        yield Words(Voice.PROSE, self.text)


def drive_command(play: Callable[[WorldT, Drive], None]) -> Command[WorldT]:
    """Each such drive can be played once between full rests."""

    def refusal(world: WorldT) -> str | None:
        if not world.hero.own_drives:
            return "Your drives are played by the choices that are marked with them."
        return None if _fresh(world) else "You have played each of your drives since a full rest."

    def run(world: WorldT) -> Procedure[None]:
        fresh = _fresh(world)
        options = [Option(n, f"{title(drive.kind)}: {drive.text}") for n, drive in fresh.items()]
        number = options[0].id
        if len(options) > 1:
            number = yield Prompt("drive", options, question="Which drive are you acting on?")
        deed = yield ask("What do you do about it?")  # first, since a prompt replaces the events
        world.events.append(Acted(fresh[number].text, deed))
        world.hero.used_since_rest.append(f"drive:{number}")
        play(world, fresh[number])

    return Command("Act on a drive that is in your own words", refusal, run)


def _fresh(world: AnyWorld) -> dict[str, Drive]:
    drives = {str(n): Drive(**drive) for n, drive in enumerate(world.hero.own_drives, 1)}
    return {n: d for n, d in drives.items() if f"drive:{n}" not in world.hero.used_since_rest}
