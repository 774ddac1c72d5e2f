"""Giving an end to passages that Twine would let the reader simply close."""

import re

from solo.authoring.twine.drafts import Draft, Jump, Offer, Outcome
from solo.authoring.twine.effects import Effects
from solo.authoring.twine.formulas import TRUE
from solo.authoring.twine.nodes import Goto, Include, Words, every_node
from solo.authoring.twine.passages import Passages
from solo.authoring.twine.routes import Routes

_TAGS = {"end", "ending", "gameover", "game-over"}
_AGAIN = re.compile(r"\W*(restart|replay|(start|play|try|begin) (over|again))\W*", re.IGNORECASE)


def offer_endings(drafts: list[Draft], start: str, passages: Passages, routes: Routes) -> None:
    """Where links lead only back, the player may also stop."""
    has_ending = any(draft.may_run_out or draft.is_ending for draft in drafts)
    for draft in drafts:
        passage = passages.ordinary.get(draft.passage)
        if not (passage and draft.offers):
            continue
        ways = {jump.scene for outcome in draft.outcomes for jump in outcome.jumps}
        own = every_node(passages.parts[draft.passage])
        has_links = ways and any(isinstance(node, Goto | Include) for node in own)
        if (
            (not has_links and any(not offer.is_once for offer in draft.offers))
            or not _TAGS.isdisjoint(map(str.lower, passage.tags))
            or all(_AGAIN.fullmatch(offer.words) for offer in draft.offers)
            or (not has_ending and ways <= {start, routes.backs.get(draft.passage)})
        ):
            effects = Effects(draft.outcome.effects.variables)
            outcome = Outcome(effects, jumps=[Jump(TRUE, routes.end())], leaves=True)
            draft.offers.append(Offer([Words("End the story")], TRUE, outcome))
            draft.may_run_out = False
