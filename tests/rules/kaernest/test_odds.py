import csv
from itertools import product

import pytest

from rules.kaernest.check.degrees import Die
from rules.kaernest.check.odds import odds
from rules.rolls import Result
from solo.loading.load import load_adventure
from tests.kit import DATA, TOLL_BRIDGE, check, rule

RULES = load_adventure(TOLL_BRIDGE).rulebook.roll
VECTORS = list(csv.DictReader((DATA / "kaernest-odds.csv").read_text().splitlines()))
DEGREES = ("critical_failure", "failure", "success", "critical_success")


@rule("C1", "C6", "C17", "C18", "C21")
@pytest.mark.parametrize("row", VECTORS, ids=lambda row: "-".join(list(row.values())[:5]))
def test_odds_match_the_vectors_exactly(row):
    found = odds(
        RULES,
        int(row["bonus"]) - int(row["difficulty"]),
        near_miss=RULES.near_miss,
        die=Die(row["die"]),
        birth_month=int(row["birth_month"]) if row["birth_month"] else None,
        major=row["major"] == "true",
    )
    for degree in DEGREES:
        assert found.of(Result(degree)) == int(row[degree]) / int(row["of"])
    assert found.near_miss == int(row["near_miss"]) / int(row["of"])


@pytest.mark.parametrize("row", [row for row in VECTORS if row["difficulty"] == "18"])
def test_an_option_shows_the_odds_in_the_vectors(row):
    terms = f'skill = "lore", difficulty = {row["difficulty"]}'
    terms += {"plain": "", "bonus": ', advantages = "a"', "penalty": ', penalty = "p"'}[row["die"]]
    terms += ', major = "m"' if row["major"] == "true" else ""
    month = f"birth_month = {row['birth_month']}" if row["birth_month"] else ""
    player = check(terms, hero=f"skills.lore = {row['bonus']}\n{month}")
    ways = int(row["success"]) + int(row["critical_success"])
    assert player.option("try")["odds"] == ways / int(row["of"])


@rule("C4")
def test_opposed_odds_agree_with_counting_every_roll():
    rolls = list(product(range(1, 13), repeat=4))
    wins = sum(a + b + 2 > c + d + 3 for a, b, c, d in rolls)
    player = check('skill = "lore", against = 3', hero="skills.lore = 2")
    assert player.option("try")["odds"] == wins / len(rolls)


def test_odds_allow_for_what_the_choice_does_before_its_check():
    terms = 'skill = "lore", difficulty = 18, advantages = { text = "Notes", if = "flag" }'
    player = check(terms, choice='do = ["flag = true", "give(\'bow\')"]')
    assert player.option("try")["odds"] == 694 / 1728
    assert (player.vars["flag"], player.hero["items"]) == (False, [])


def test_odds_count_the_choice_itself_as_chosen():
    notes = 'advantages = { text = "Resolve", if = "chose(\'start.try\')" }'
    assert check(f'skill = "lore", difficulty = 18, {notes}').option("try")["odds"] == 694 / 1728
