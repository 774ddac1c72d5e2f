"""What `solo check` tells a writer of magic that is certain not to work."""

from collections.abc import Iterator

from rules.kaernest.check.assess import Check, needs_company, ritual_called_for
from rules.kaernest.hero import gifts, rituals
from rules.kaernest.hero.character import Character
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import Hero
from rules.names import fold, listed, title
from rules.ruleset import Cast
from rules.schema import Code, Flaw


def warnings(rulebook: Rulebook, table: object, cast: Cast[Character]) -> Iterator[Flaw]:
    if isinstance(table, Check):
        yield from _closed_to_all(rulebook, table, cast)
        yield from _short_of_people(rulebook, table, cast)
    elif isinstance(table, Hero):
        yield from _wasted_ranks(rulebook, table)


def _closed_to_all(rulebook: Rulebook, check: Check, cast: Cast[Character]) -> Iterator[Flaw]:
    if cast.heroes is None or check.permission or not gifts.openers(rulebook, check.skill):
        return
    if any(hero.xp for hero in cast.heroes):  # which could buy the Gift
        return
    known = {gift for hero in cast.heroes for gift in hero.gifts}
    known |= {g for hero in cast.heroes for item in hero.items for g in rulebook.items[item].gifts}
    if gifts.is_closed(rulebook, known, check.skill):
        wanted = listed([f'"{gift}"' for gift in gifts.openers(rulebook, check.skill)], "or")
        message = (
            f"Rolling {title(check.skill)} takes the Gift {wanted}, and no hero has it. "
            "Add it to a hero's gifts, or give the check a permission."
        )
        yield Flaw(Code.IMPOSSIBLE_CHECK, message)


def _short_of_people(rulebook: Rulebook, check: Check, cast: Cast[Character]) -> Iterator[Flaw]:
    gift, rules = ritual_called_for(rulebook, check), rulebook.ritual
    if not needs_company(rulebook, check) or (check.permission and not gift):
        return
    needed = rituals.company(rulebook, gift)
    if 1 + len(rituals.able(rulebook, cast.companions, gift)) < needed:
        message = (
            f"This ritual takes {needed} people, and too few who ever join the hero can take part. "
            f"Each needs skills.{rules.skill} = {rules.rank} or more."
        )
        yield Flaw(Code.IMPOSSIBLE_CHECK, message)


def _wasted_ranks(rulebook: Rulebook, hero: Hero) -> Iterator[Flaw]:
    on_items = {gift for gear in rulebook.items.values() for gift in gear.gifts}
    for skill, rank in hero.skills.items():
        barred = gifts.never_opens(rulebook, fold(hero.species), skill)
        if rank > 0 and barred and gifts.is_closed(rulebook, on_items, skill):
            message = (
                f"Rolling {title(skill)} takes a Gift that the species {title(hero.species)} "
                "cannot have. Put these ranks in another skill."
            )
            yield Flaw(Code.UNUSED, message, ("skills", skill))
