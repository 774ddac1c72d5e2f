"""What an attack would do: its chance to hit, its likely Impact, and its chance to fell."""

from functools import lru_cache
from typing import NamedTuple

from rules.caches import MANY
from rules.kaernest.check.terms import Terms
from rules.kaernest.fight.blow import Blow, exchange, weight_of
from rules.kaernest.fight.melee import Melee
from rules.kaernest.fight.odds import impacts
from rules.kaernest.hero.armour import sound_armour
from rules.kaernest.hero.harm import box_takes_out, fills_track, ways_to_bear
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import PHYSICAL, Track

# What sensible play makes of a hit, in points of Impact.
WORTH_OF_STRAIN, WORTH_OF_FELLING = 0.4, 4


class Outlook(NamedTuple):
    terms: Terms
    impact: int  # the median of the hits, before armour
    fells: float  # of all rolls
    worth: float

    def per(self, actions: int) -> float:
        return self.worth / max(1, actions)


class Body(NamedTuple):
    """All that decides what a blow does to someone."""

    track: Track
    free: tuple[int, ...]
    absorbs: int
    strained: bool  # so that Impact 0 counts as 1
    minion: bool

    def felt(self, impact: int) -> int:
        return max(impact - self.absorbs, int(self.strained))

    def falls_to(self, rulebook: Rulebook, impact: int) -> bool:
        """For someone who takes the higher box when they can."""
        felt = self.felt(impact)
        if not felt or self.minion:
            return bool(felt)
        levels: list[int] = next(iter(ways_to_bear(self.free, felt)), [])
        return fills_track(self.free, levels) or box_takes_out(rulebook, self.track, max(levels))


def body_of(melee: Melee, blow: Blow) -> Body:
    game, sheet, track = melee.game, blow.defender.sheet, blow.weapon.track
    worn = sound_armour(game, sheet) if track is PHYSICAL else None
    strained = sheet.strain >= game.rulebook.harm.strain_boxes
    free = sheet.free(game.rulebook, track)
    return Body(track, free, worn[1].absorbs if worn else 0, strained, sheet.minion)


def outlook(melee: Melee, blow: Blow) -> Outlook:
    rulebook, (terms, _) = melee.game.rulebook, exchange(melee, blow)
    return _outlook(rulebook, terms, *weight_of(melee, blow), body_of(melee, blow))


@lru_cache(MANY)
def _outlook(rulebook: Rulebook, terms: Terms, force: int, less: int, body: Body) -> Outlook:
    spread, fells, worth = impacts(rulebook, terms, force, less), 0.0, 0.0
    for impact, chance in spread.hits.items():
        if body.falls_to(rulebook, impact):
            fells, worth = fells + chance, worth + chance * WORTH_OF_FELLING
        else:
            worth += chance * min(body.felt(impact) or WORTH_OF_STRAIN, WORTH_OF_FELLING)
    return Outlook(terms, spread.likely, fells, worth)
