"""A Kaernest hero as the player sees them: the status bar, the sheet and the JSON."""

from collections.abc import Iterable

from rules.conditions import lasts
from rules.events import Voice, Words
from rules.kaernest.hero.character import Character, Game
from rules.kaernest.hero.gifts import burn_limit, cannot_roll, held, name_of
from rules.kaernest.rulebook import Armour
from rules.kaernest.tables import LEVELS, Track
from rules.names import title

_TRACKS = {Track.PHYSICAL: "Wounds", Track.MENTAL: "Trauma"}


def status(game: Game) -> list[str]:
    hero = game.hero
    burn = [f"Burn {hero.burn}/{burn_limit(game)}"] if hero.burn else []
    strain = f"Strain {hero.strain}/{game.rulebook.harm.strain_boxes}"
    state = _state(game, hero) or ["Unhurt"]
    xp = [f"XP {hero.xp}"] if hero.xp else []
    return [f"Effort {hero.effort}", strain, *state, *burn, f"Coin {hero.coin}", *xp]


def condition_of(game: Game, character: Character) -> list[str]:
    """Harm and Conditions, in a few words."""
    strain = [f"Strain {character.strain}"] if character.strain else []
    return strain + _state(game, character)


def _state(game: Game, character: Character) -> list[str]:
    harm = [
        f"{name} {marked}/{sum(character.boxes(game.rulebook, track))}"
        for track, name in _TRACKS.items()
        if (marked := sum(character.marked(track)))
    ]
    suffering, rules = character.suffering(), game.rulebook.harm
    laid_low = rules.physical.comes_round in suffering or rules.mental.comes_round in suffering
    return [*(harm if harm or character.strain or laid_low else ["Unhurt"]), *map(title, suffering)]


def describe(game: Game) -> list[Words]:
    return [Words(Voice.DETAIL, line) for line in _sheet_lines(game)]


def summary(sheet: Character) -> dict[str, object]:
    return {
        "effort": sheet.effort,
        "burn": sheet.burn,
        "gifts": list(sheet.gifts),
        "reputation": sheet.reputation,
        "renown": sheet.renown,
        "xp_spent": sheet.xp_spent,
        "strain": sheet.strain,
        "wounds": dict(zip(LEVELS, sheet.wounds, strict=True)),
        "trauma": dict(zip(LEVELS, sheet.trauma, strict=True)),
    }


def _sheet_lines(game: Game) -> Iterable[str]:
    hero, rulebook = game.hero, game.rulebook
    yield ", ".join(filter(None, [title(hero.species), title(hero.background)]))
    attributes = (f"{title(name)} {hero.attributes.get(name, 0)}" for name in rulebook.attributes)
    yield f"Attributes: {', '.join(attributes)}"
    skills = [
        f"{title(name)} {rank}" + (" (no use without its Gift)" if cannot_roll(game, name) else "")
        for name, rank in hero.skills.items()
        if rank
    ]
    yield f"Skills: {', '.join(skills) or 'none'}"
    if hero.birth_month:
        yield f"Birth month: {hero.birth_month}"
    yield f"Effort: {hero.effort} of {rulebook.effort.most}"
    yield f"Coin: {hero.coin}"
    if hero.xp or hero.xp_spent:
        legacy = f"{hero.xp_spent - hero.legacy_spent} of that left for legacy Gifts"
        yield f"XP: {hero.xp}, with {hero.xp_spent} spent and {legacy}"
    if hero.reputation or hero.renown:
        yield f"Reputation: {hero.reputation:+}. Renown: {hero.renown}"
    for gift in held(game, hero).every:
        yield ", ".join(
            filter(None, [f"Gift: {name_of(rulebook, gift)}", rulebook.gifts[gift].text])
        )
    if hero.burn or any(rulebook.gifts[gift].burn for gift in held(game, hero).every):
        yield f"Burn: {hero.burn} of {burn_limit(game)}"
    kept = f" ({hero.held_strain} until a full rest or a wound)" if hero.held_strain else ""
    yield f"Strain: {hero.strain} of {rulebook.harm.strain_boxes}{kept}"
    for track, name in _TRACKS.items():
        levels = zip(LEVELS, hero.marked(track), hero.boxes(rulebook, track), strict=True)
        boxes = (f"{level} {marked}/{boxes}" for level, marked, boxes in levels if boxes or marked)
        yield f"{name}: {', '.join(boxes)}"
    for name, causes in hero.conditions.items():
        rule = rulebook.conditions[name]
        until = "" if rule.one_check else f", {lasts(causes)}"
        yield f"{title(name)}: {rule.text}{until}"
    for item, suits in hero.items.items():
        if kind := game.rulebook.items[item].armour:
            state = _wear(rulebook.armour[kind], suits, hero.armour_uses.get(item, 0))
            yield f"Armour: {game.rulebook.items[item].name}, {state}"


def _wear(armour: Armour, suits: int, uses: int) -> str:
    broken, used = divmod(uses, armour.life)
    if broken >= suits:
        return "broken"
    others = {"spare": suits - broken - 1, "broken": broken}
    counts = "".join(f"; {count} {state}" for state, count in others.items() if count)
    return f"safe uses left: {armour.safe_uses - used}{counts}"
