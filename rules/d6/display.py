"""A d6 hero as the player sees them: the status bar, the sheet and the JSON."""

from collections.abc import Iterable, Sequence

from rules.d6.character import POOLS, Character, Game
from rules.d6.outlook import armor_of
from rules.events import Voice, Words
from rules.names import title
from rules.topics import inline


def status(game: Game) -> list[str]:
    hero = game.hero
    bleed = [f"Bleed {hero.bleed}"] if hero.bleed else []
    xp = [f"XP {hero.xp}"] if hero.xp else []
    return [*condition_of(game, hero, POOLS), *bleed, f"Coin {hero.coin}", *xp]


def condition_of(game: Game, character: Character, pools: Sequence[str]) -> list[str]:
    facts = []
    for pool in pools:
        if most := character.most(game.rulebook, pool):
            facts.append(f"{title(pool)} {getattr(character, pool)}/{most}")
    return [*facts, *map(title, (*character.states(), *character.suffering()))]


def describe(game: Game) -> list[Words]:
    return [Words(Voice.DETAIL, line) for line in _sheet_lines(game) if line]


def summary(sheet: Character) -> dict[str, object]:
    numbers = {key: getattr(sheet, key) for key in (*POOLS, "bleed", "revelations")}
    return numbers | {"conditions": [*sheet.states(), *sheet.conditions]}


def _sheet_lines(game: Game) -> Iterable[str]:
    hero, rulebook = game.hero, game.rulebook
    yield ", ".join(filter(None, [hero.ancestry, hero.homeland, hero.background]))
    yield f"Attributes: {inline({name: hero.score(name) for name in rulebook.attributes})}"
    yield f"Foundations: {inline(hero.foundations) or 'none'}"
    yield f"Specializations: {inline(hero.specializations) or 'none'}"
    yield ", ".join(status(game))
    yield f"Armor: {armor_of(game, hero)}"
    if not hero.health:
        yield f"Death dice: {hero.death_dice}"
    if hero.gift:
        revelations = f", with {hero.revelations} Revelations" if hero.revelations else ""
        yield f"Gift: {title(hero.gift)}{revelations}"
    for kind, key in (("Special Move", "moves"), ("Spell", "spells"), ("Fixed Gift", "gifts")):
        for name, rank in getattr(hero, key).items():
            rule = getattr(rulebook, key)[name]
            effect = f", {rule.text} for each rank" if rule.text else ""
            yield f"{kind}: {rule.name or title(name)} {rank}{effect}"
    for name in hero.conditions:
        yield f"{title(name)}: {rulebook.conditions[name].text}, until a full rest"
