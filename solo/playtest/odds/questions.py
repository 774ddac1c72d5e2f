"""Exact odds that depend on rules: of a check or a blow, a range of them, or an adventure's."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod

from attrs import asdict, evolve

from rules.names import capitalised, fold, sentence, title
from rules.odds_options import Answer, Spread
from rules.prompts import Refused
from rules.rolls import PASSES
from rules.schema import ref
from solo.adventure.lookup import id_called
from solo.adventure.model import Adventure
from solo.loading.load import read_value
from solo.playtest.odds.spreads import blow_data, blow_table, mean_of
from solo.playtest.odds.tables import Figures, Row, Table
from solo.playtest.spans import numbers_in
from solo.playtest.wording import Wording
from solo.script.scope import unknown_name
from solo.story.odds import CheckOdds, opening_attacks, opening_checks

MOST_CELLS = 2000
_COLUMNS = {
    "odds_at_cost": "bargain",
    "odds_spending_before": "before",
    "odds_spending_after": "after",
    "odds_at_best": "best",
}


def values_in(text: str) -> list[int | str]:
    """`6`, `hard`, `0..8`, or several of those with commas between."""
    values: list[int | str] = []
    for part in (part.strip() for part in text.split(",")):
        values += sorted(numbers_in(part, MOST_CELLS) or ()) or [fold(part)]
    return values


def asked(blank: Adventure, given: Mapping[str, Sequence[int | str]], shown: str | None) -> Figures:
    """With one value for each option, every outcome. With more, a table of the one `shown`."""
    if prod(map(len, given.values())) > MOST_CELLS:
        raise Refused(f"That is more than {MOST_CELLS:,} checks. Ask for a smaller range.")
    cases = [dict(zip(given, case, strict=True)) for case in product(*given.values())]
    answers = [blank.ruleset.odds(blank.rulebook, case) for case in cases]
    varied = {name: values for name, values in given.items() if len(values) > 1}
    fixed = [f"{name.replace('_', ' ')} {given[name][0]}" for name in given if name not in varied]
    terms = ", ".join(term.removesuffix(" True") for term in fixed)
    heading = f"Exact odds: {terms}" if terms else "Exact odds"
    data = [blow_data(each) if isinstance(each, Spread) else each[0] for each in answers]
    if not varied:
        return Figures(heading, _outcomes(blank, answers[0]), data[0])
    if shown:
        known = list(dict.fromkeys(name for chances in data for name in chances))
        if (outcome := fold(shown)) not in known:
            raise Refused(unknown_name("outcome", shown, known).message)
        grids = [_grid(title(shown), varied, [chances.get(outcome, 0) for chances in data])]
    elif blows := [each for each in answers if isinstance(each, Spread)]:
        means = _grid(f"Mean {blows[0].noun} of an attack", varied, [*map(mean_of, blows)])
        grids = [_grid("A hit", varied, [1 - b.miss for b in blows]), evolve(means, shares=False)]
    else:
        grids = [_grid("Any Success", varied, [*map(_any_success, data)])]
        for key, name in _ways(blank).items():
            grids += [_grid(name, varied, [each[key] for each in data])] if key in data[0] else []
    return Figures(heading, grids, [case | each for case, each in zip(cases, data, strict=True)])


def _outcomes(blank: Adventure, answer: Answer) -> list[Table]:
    if isinstance(answer, Spread):
        return [blow_table("One blow", answer)]
    (chances, notes), ways = answer, _ways(blank)
    rows = {key: Row(title(key), {"": chances[key]}) for key in chances if key not in ways}
    rows["any"] = Row("Any success", {"": _any_success(chances)})
    helped = {key: Row(ways[key], {"": chances[key]}) for key in ways if key in chances}
    return [Table("Outcomes", "", rows, notes), *[Table("Any success", "", helped)] * bool(helped)]


def _ways(adventure: Adventure) -> dict[str, str]:
    """Each of the Prospects, in words."""
    resource = adventure.ruleset.resource or "Spending"
    return {
        "odds_at_cost": "With a bargain",
        "odds_spending_before": f"{resource} before the roll",
        "odds_spending_after": f"{resource} after the roll",
        "odds_at_best": f"{resource} at its best, and a bargain",
    }


def _grid(heading: str, varied: Mapping[str, Sequence[int | str]], figures: list[float]) -> Table:
    """The last of several options runs across, and the others run down."""
    down = list(varied.values())
    across = [*map(str, down.pop())] if len(down) > 1 else [""]
    cells, labels = iter(figures), (", ".join(map(str, case)) for case in product(*down))
    rows = {name: Row(name, dict(zip(across, cells, strict=False))) for name in labels}
    return Table(heading, " \\ ".join(varied), rows)


def of_adventure(adventure: Adventure) -> Figures:
    odds = {hero: list(opening_checks(adventure, hero)) for hero in adventure.heroes}
    name_of = Wording(adventure).hero
    tables = [
        Table(name_of(hero), "", {each.place: _row(each) for each in checks}, drawn=0, terse=True)
        for hero, checks in odds.items()
    ]
    ways = _ways(adventure)
    key = "; ".join(f"{_COLUMNS[way]}: {ways[way]}" for way in ways)
    notes = [
        "Each is the chance of success, with the hero and the variables as they are at the start, "
        "but for what the scene's enter and the choice's do change.",
        f"The columns are dice: The dice alone; {key}. Any that equals dice is left out.",
    ]
    by_place: dict[str, list[dict[str, object]]] = {}
    for hero, checks in odds.items():
        for each in checks:
            plain = {"hero": hero, "odds": each.preview.odds, "terms": each.preview.note}
            entry = {"check": each.place, **plain, **asdict(each.prospects)}
            by_place.setdefault(each.place, []).append(entry)
    if not by_place:
        tables, notes = [], ["There is no check, or no hero to make one. Give a hero with --hero."]
    data = [entry for entries in by_place.values() for entry in entries]
    return Figures(adventure.header.title, [*tables, Table("Notes", "", {}, notes)], data)


def _row(check: CheckOdds) -> Row:
    figures = {_COLUMNS[way]: chance for way, chance in asdict(check.prospects).items()}
    return Row(check.choice, {"dice": check.preview.odds or 0, **figures}, check.scene)


def against(adventure: Adventure, foe: str, band: str | None) -> Figures:
    """Each hero's first attack on a foe, and the foe's on them."""
    if not adventure.heroes:
        raise Refused("Give a hero, with --hero.")
    bands = list(adventure.scope.ids("range"))
    if not bands:
        raise Refused("These rules have no fights.")
    foe = id_called(adventure, ref("foe", "person"), foe)
    table = {"foes": foe, "range": band or bands[0]}
    fight = read_value(adventure, adventure.ruleset.declares.fight, table)
    tables, data, them = [], [], adventure.characters[foe].name
    name_of = Wording(adventure).hero
    for hero in adventure.heroes:
        name = name_of(hero)
        attacks = {each.by_hero: each for each in opening_attacks(adventure, hero, fight)}
        for by_hero, heading in (
            (True, f"{name} against {them}"),
            (False, f"{them} against {name}"),
        ):
            if (attack := attacks.get(by_hero)) is None:
                tables.append(Table(capitalised(heading), "", {}, ["Nothing reaches that far."]))
                continue
            terms = sentence(f"with {attack.weapon}: {attack.terms}")
            tables.append(blow_table(capitalised(heading), attack.spread, terms))
            who = {"hero": hero, "foe": foe, "attacker": "hero" if by_hero else "foe"}
            data.append(who | {"terms": terms, "spread": blow_data(attack.spread)})
    return Figures(f"Exact odds: one blow at {fight.range} range, by the dice alone", tables, data)


def _any_success(chances: Mapping[str, float]) -> float:
    return sum(chances.get(name, 0) for name in PASSES)
