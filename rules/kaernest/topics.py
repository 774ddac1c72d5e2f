"""The lists in topics.toml, made from the rulebook in force."""

from pathlib import Path

from attrs import asdict

from rules.events import Words
from rules.kaernest.gifts import name_of
from rules.kaernest.kinds import LEVELS
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import Foe, Gear, Gift
from rules.names import listed, title
from rules.topics import bullets, explain, inline


def explain_topic(book: Rulebook, topic: str) -> list[Words]:
    weapons = {name: gear for name, gear in book.items.items() if gear.force is not None}
    cost_conditions = {name: rule.weight for name, rule in book.conditions.items() if rule.weight}
    lists = {
        "list_of_difficulties": inline(book.difficulties),
        "list_of_groups": ", ".join(f"+{s.adds} from {s.least} people" for s in book.groups.sizes),
        "list_of_skills": bullets(
            {
                f"{title(name)} ({track})": ", ".join(
                    title(s) for s, a in book.skills.items() if a == name
                )
                for name, track in book.attributes.items()
            }
        ),
        "list_of_cost_conditions": inline(cost_conditions),
        "list_of_boxes": bullets(
            {
                str(n): inline(dict(zip(LEVELS, row, strict=True)))
                for n, row in enumerate(book.harm.boxes)
            }
        ),
        "list_of_wound_conditions": inline(
            {k: title(v) for k, v in book.harm.physical.conditions.items()}
        ),
        "list_of_trauma_conditions": inline(
            {k: title(v) for k, v in book.harm.mental.conditions.items()}
        ),
        "list_of_wound_days": inline(book.harm.physical.days),
        "list_of_trauma_days": inline(book.harm.mental.days),
        "list_of_conditions": bullets(
            {title(name): rule.text for name, rule in book.conditions.items()}
        ),
        "list_of_armour": bullets(
            {
                title(n): f"absorbs {a.absorbs}, with {a.safe_uses} safe uses"
                for n, a in book.armour.items()
            }
        ),
        "list_of_deeds": inline(asdict(book.fight.deeds)),
        "list_of_terrain": inline(book.fight.terrain),
        "list_of_weapons": bullets({title(name): _weapon(gear) for name, gear in weapons.items()}),
        "list_of_tactics": bullets({title(name): rule.text for name, rule in book.tactics.items()}),
        "list_of_morale": inline(book.morale),
        "list_of_foes": bullets({name: _foe(foe) for name, foe in book.foes.items()}),
        "list_of_tags": bullets(
            {title(n): _rolls(tag.advantage, tag.minor) for n, tag in book.tags.items()}
        ),
        "list_of_gifts": bullets(
            {name_of(book, name): _gift(gift) for name, gift in book.gifts.items()}
        ),
        "list_of_species": bullets({title(name): kind.text for name, kind in book.species.items()}),
        "list_of_backgrounds": bullets(
            {title(n): inline(past.skills) for n, past in book.backgrounds.items()}
        ),
        "attack_cap": f"at most {book.attacks_per_turn} of them"
        if book.attacks_per_turn
        else "any of them",
    }
    return explain(Path(__file__).with_suffix(".toml"), book, lists, topic)


def _weapon(gear: Gear) -> str:
    criticals = listed([title(name) for name in gear.criticals], "or")
    return f"{title(gear.skill)}, Force {gear.force} with {gear.uses}; criticals: {criticals}"


def _foe(foe: Foe) -> str:
    nature = ["minion"] * foe.minion + [foe.tactics, str(foe.morale), *foe.items]
    return f"{inline(foe.attributes | foe.skills)}; {', '.join(nature)}"


def _gift(gift: Gift) -> str:
    facts = [gift.kind, f"cost {gift.cost}", *map(title, gift.species)]
    facts += [f"{gift.burn} Burn"] * bool(gift.burn) + [
        f"needs {title(name)}" for name in gift.needs
    ]
    return f"{gift.text} ({', '.join(facts)})"


def _rolls(advantage: tuple[str, ...], minor: tuple[str, ...]) -> str:
    kinds = {"an advantage": advantage, "a minor disadvantage": minor}
    return "; ".join(f"{kind} on {listed([*map(title, on)])}" for kind, on in kinds.items() if on)
