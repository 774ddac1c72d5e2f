"""The lists in topics.toml, made from the rulebook in force."""

from collections.abc import Iterator
from pathlib import Path

from attrs import asdict

from rules.events import Words
from rules.kaernest.hero.gifts import name_of
from rules.kaernest.rulebook import Armour, Rulebook, Tag, TrackRules
from rules.kaernest.tables import LEVELS, Foe, Gear, Gift
from rules.names import listed, title
from rules.topics import bullets, described, explain, inline


def explain_topic(book: Rulebook, topic: str) -> list[Words]:
    harm, cap, sop = book.harm, book.attacks_per_turn, book.bargain.concession
    weapons = {name: gear for name, gear in book.items.items() if gear.force is not None}
    cost_conditions = {name: rule.weight for name, rule in book.conditions.items() if rule.weight}
    boxes = {
        str(n): inline(dict(zip(LEVELS, row, strict=True))) for n, row in enumerate(harm.boxes)
    }
    gifts = {name_of(book, name): _gift(gift) for name, gift in book.gifts.items()}
    lists = {
        "list_of_difficulties": inline(book.difficulties),
        "list_of_groups": ", ".join(f"+{s.adds} from {s.least} people" for s in book.groups.sizes),
        "list_of_skills": bullets(dict(_skills(book))),
        "list_of_cost_conditions": inline(cost_conditions),
        "list_of_boxes": bullets(boxes),
        "list_of_wound_conditions": _conditions(harm.physical),
        "list_of_trauma_conditions": _conditions(harm.mental),
        "wound_leaves": title(harm.physical.comes_round),
        "trauma_leaves": title(harm.mental.comes_round),
        "list_of_wound_days": inline(harm.physical.days),
        "list_of_trauma_days": inline(harm.mental.days),
        "list_of_conditions": described(book.conditions),
        "list_of_armour": described(book.armour, _armour),
        "list_of_deeds": inline(asdict(book.fight.deeds)),
        "list_of_terrain": inline(book.fight.terrain),
        "list_of_weapons": described(weapons, _weapon),
        "list_of_tactics": described(book.tactics),
        "list_of_morale": inline(book.morale),
        "list_of_foes": bullets({name: _foe(foe) for name, foe in book.foes.items()}),
        "list_of_tags": described(book.tags, _tag),
        "list_of_gifts": bullets(gifts),
        "list_of_species": described(book.species),
        "list_of_backgrounds": described(book.backgrounds, lambda past: inline(past.skills)),
        "concession": f", and earn {sop} Effort by it, once a scene" if sop else "",
        "attack_cap": f"at most {cap} of them" if cap else "any of them",
    }
    return explain(Path(__file__).with_suffix(".toml"), book, lists, topic)


def _skills(book: Rulebook) -> Iterator[tuple[str, str]]:
    for attribute, track in book.attributes.items():
        skills = [title(skill) for skill, under in book.skills.items() if under == attribute]
        yield f"{title(attribute)} ({track})", ", ".join(skills)


def _conditions(track: TrackRules) -> str:
    return inline({level: title(name) for level, name in track.conditions.items()})


def _armour(armour: Armour) -> str:
    return f"absorbs {armour.absorbs}, with {armour.safe_uses} safe uses"


def _weapon(gear: Gear) -> str:
    criticals = listed([title(name) for name in gear.criticals], "or")
    return f"{title(gear.skill)}, Force {gear.force} with {gear.uses}; criticals: {criticals}"


def _foe(foe: Foe) -> str:
    nature = [*(["minion"] if foe.minion else []), foe.tactics, str(foe.morale), *foe.items]
    return f"{inline({**foe.attributes, **foe.skills})}; {', '.join(nature)}"


def _gift(gift: Gift) -> str:
    facts = [gift.kind, f"cost {gift.cost}", *map(title, gift.species)]
    facts += [f"{gift.burn} Burn"] if gift.burn else []
    facts += [f"needs {title(name)}" for name in gift.needs]
    return f"{gift.text} ({', '.join(facts)})"


def _tag(tag: Tag) -> str:
    kinds = {"an advantage": tag.advantage, "a minor disadvantage": tag.minor}
    return "; ".join(f"{kind} on {listed([*map(title, on)])}" for kind, on in kinds.items() if on)
