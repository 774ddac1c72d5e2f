"""The `advance` command: spending XP on whatever a ruleset offers."""

from collections.abc import Callable, Iterable

from attrs import define

from rules.events import Event, Voice, Words
from rules.inventory import set_xp
from rules.names import title
from rules.prompts import Option, Procedure, Prompt
from rules.ruleset import Command
from rules.world import AnyWorld, WorldT

_DONE = Option("done", "Keep the rest")


@define(eq=False)
class Purchase:
    id: str
    text: str
    note: str
    buy: Callable[[], None]
    brief: bool = True


@define(eq=False)
class Raised(Event):
    kind = "raised"
    name: str
    rank: int

    def words(self) -> Iterable[Words]:
        yield Words(Voice.GAIN, f"{title(self.name)} is now {self.rank}.")


def raise_rank(world: AnyWorld, ranks: dict[str, int], name: str, price: int) -> None:
    set_xp(world, world.hero.xp - price)
    ranks[name] = ranks.get(name, 0) + 1
    world.events.append(Raised(name, ranks[name]))


def advance_command(purchases: Callable[[WorldT], Iterable[Purchase]]) -> Command[WorldT]:
    def refusal(world: WorldT) -> str | None:
        return None if any(purchases(world)) else f"Your {world.hero.xp} XP will buy nothing yet."

    def run(world: WorldT) -> Procedure[None]:
        while offered := {purchase.id: purchase for purchase in purchases(world)}:
            options = [Option(p.id, p.text, note=p.note, brief=p.brief) for p in offered.values()]
            options.sort(key=lambda option: option.brief)
            question = f"You have {world.hero.xp} XP. What do you learn?"
            answer = yield Prompt("advance", [*options, _DONE], question=question, default=_DONE.id)
            if answer == _DONE.id:
                return
            offered[answer].buy()

    return Command("Spend XP", refusal, run)
