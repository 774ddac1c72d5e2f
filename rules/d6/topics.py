"""The lists in topics.toml, made from the rulebook in force."""

from pathlib import Path

from rules.d6.rulebook import Rulebook
from rules.d6.tables import Foe
from rules.events import Words
from rules.names import listed, title
from rules.topics import bullets, described, explain, inline


def explain_topic(book: Rulebook, topic: str) -> list[Words]:
    distances = {
        f"{bands} bands": f"{distance.successes} at {distance.tn}+"
        for bands, distance in enumerate(book.fight.distances, 2)
    }
    explosions = f", and each {book.roll.sides} explodes: it adds another die"
    lists = {
        "explosions": explosions if book.roll.explode else "",
        "list_of_attributes": listed([*map(title, book.attributes)]),
        "list_of_difficulties": inline(book.difficulties),
        "list_of_foundations": ", ".join(map(title, book.foundations)),
        "list_of_specializations": ", ".join(
            f"{title(name)} ({title(under)})" for name, under in book.specializations.items()
        ),
        "list_of_ranks": ", ".join(map(str, book.creation.foundations)),
        "list_of_reactions": ", ".join(map(str, book.stamina.reactions)),
        "list_of_terrain": inline(book.fight.terrain),
        "list_of_morale": inline(book.morale),
        "list_of_distances": bullets(distances),
        "list_of_foes": bullets({name: _foe(foe) for name, foe in book.foes.items()}),
    }
    for key in ("conditions", "tactics", "moves", "spells", "gifts"):
        lists[f"list_of_{key}"] = described(getattr(book, key))
    return explain(Path(__file__).with_suffix(".toml"), book, lists, topic)


def _foe(foe: Foe) -> str:
    nature = [foe.tactics, str(foe.morale), *foe.items]
    return f"{inline({**foe.attributes, **foe.foundations})}; {', '.join(nature)}"
