"""The page's side of the engine. It runs in the browser, and answers each request with JSON."""

import json
from pathlib import Path

from attrs import asdict, evolve

import solo
from solo.web.deleting import delete_save

ADVENTURE = Path("/published-adventure")  # a saved game's source, so no folder that anyone has
SAVES = Path("/saves.db")
SLOT = "main"
UPLOAD = Path("That file")  # as a message about it begins


class Face:
    def __init__(self) -> None:
        self._adventure = solo.load(ADVENTURE)
        self._game: solo.Session | None = None

    def close(self) -> None:
        if self._game:
            self._game.close()
        self._game = None

    def ask(self, verb: str, text: str) -> str:
        try:
            return json.dumps(self._answer(verb, text))
        except (solo.SaveError, solo.StoryError, solo.WrongOptions, solo.Unplayable) as error:
            return json.dumps({"failure": str(error)})

    def _answer(self, verb: str, text: str) -> object:
        if self._game is None:
            self._game = solo.Session(self._adventure, saves=SAVES, slot=SLOT, brisk=True)
        game = self._game
        match verb:
            case "open":
                # A game that had to take another slot begins by saying so.
                moved = any(save.playing and save.name != SLOT for save in game.glance().saves)
                return _screen(game, _without_greeting(game.reply, at=int(moved)))
            case "new":
                return _screen(game, _without_greeting(game.send("/new")))
            case "import":
                return _screen(game, game.import_save(UPLOAD))
            case "export":
                return {"text": game.export_save()}
            case "delete":
                delete_save(SAVES, self._adventure.header.id, text)
                return _screen(game, evolve(game.reply, passages=(), error=None))
            case _:
                return _screen(game, game.send(text))


def _without_greeting(reply: solo.Reply, at: int = 0) -> solo.Reply:
    """A game opens with its title and how to type commands. The page has a cover and buttons."""
    return evolve(reply, passages=reply.passages[:at] + reply.passages[at + 1 :])


def _screen(game: solo.Session, reply: solo.Reply) -> dict[str, object]:
    plain = ("prompt", "question", "default", "takes_text", "scene", "ending", "error", "typed")
    return {
        **{key: getattr(reply, key) for key in plain},
        "passages": [*map(asdict, reply.passages)],
        "options": [*map(_option, reply.options)],
        "rolls": [roll._asdict() for roll in reply.rolls],
        "image": reply.image and asdict(reply.image),
        "offer": reply.offer and asdict(reply.offer),
        "glance": asdict(game.glance()),
    }


def _option(option: solo.Option) -> dict[str, object]:
    plain = ("number", "id", "text", "locked", "odds", "odds_at_cost", "chance", "risk")
    shown = {key: getattr(option, key) for key in (*plain, "brief", "weight")}
    set_apart = (option.chance, *option.stakes, *option.circumstances)
    shown["notes"] = [fact for fact in option.facts if fact not in set_apart]
    shown["bearing"] = option.bearing and asdict(option.bearing)
    if boost := option.boost:
        boosted = evolve(option, odds=boost.odds, odds_at_cost=boost.at_cost)
        shown["boost"] = {"price": boost.price, "chance": boosted.chance}
    return shown
