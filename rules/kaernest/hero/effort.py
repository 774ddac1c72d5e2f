"""Effort: earned by playing drives, spent on rolls and flashbacks."""

from rules.events import Ruled
from rules.kaernest.hero.character import Game, active
from rules.names import title
from rules.sheet import Drive
from rules.world import adjust


def set_effort(game: Game, effort: int, cause: str = "") -> None:
    adjust(game, "Effort", "effort", max(0, min(effort, game.rulebook.effort.most)), cause)


def spend(game: Game, price: int, purpose: str) -> None:
    set_effort(game, game.hero.effort - price, purpose)


def drive_reward(game: Game, drive: Drive) -> str | None:
    if _no_reward(game, drive):
        return None
    return f"+{game.rulebook.effort.per_drive} Effort for your {title(drive.kind)}"


def play_drive(game: Game, drive: Drive) -> None:
    if reason := _no_reward(game, drive):
        game.events.append(Ruled(f"That is true to your {title(drive.kind)}, but {reason}."))
    else:
        earned = game.rulebook.effort.per_drive
        set_effort(game, game.hero.effort + earned, f"for playing your {title(drive.kind)}")


def _no_reward(game: Game, drive: Drive) -> str | None:
    for name, condition in active(game, game.hero):
        if drive.kind in condition.bars_drives:
            return f"it earns no Effort while you are {title(name)}"
    if game.hero.effort >= game.rulebook.effort.most:
        return "you can hold no more Effort"
    return None
