"""No sheet, no checks and no fights."""

from rules.prompts import Fault, Preview, Procedure
from rules.rulebook import CommonRulebook
from rules.ruleset import Declarations, Ruleset, Verdict
from rules.sheet import Profile, Sheet, belongings
from rules.world import AnyWorld, Stakes


class NoRules(Ruleset[CommonRulebook, Sheet, object]):
    declares = Declarations(rulebook=CommonRulebook, check=object)
    has_dice = False

    def new_sheet(self, rulebook: CommonRulebook, profile: Profile, /) -> Sheet:
        return Sheet(**belongings(profile))

    def check(self, world: AnyWorld, check: object, stakes: Stakes, /) -> Procedure[Verdict]:
        raise Fault("a story with no rules has no checks")

    def preview(self, world: AnyWorld, check: object, /) -> Preview:
        return Preview()

    def flashback_price(self, world: AnyWorld, effort: int, /) -> tuple[str, bool]:
        return "", True


RULESET = NoRules()
