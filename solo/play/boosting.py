"""Choosing a roll and paying to better it, in one line: `2+`, or `climb with effort`."""

import re

from rules.events import Words
from rules.prompts import PREPARE, Refused
from rules.spelling import comparable
from solo.play.matching import View, answer_for, exactly
from solo.play.playthrough import Playthrough

_PLUS = re.compile(r"(.+?) ?\+|\+ ?(.+)")


def boosted_answer(view: View, line: str) -> str | None:
    """The option that this line asks to boost, if it does."""
    names = {option.boost.id for option in view.options if option.boost}
    typed = comparable(line)
    if plus := _PLUS.fullmatch(typed):
        rest = plus[1] or plus[2]
    else:
        rest, _, last = typed.rpartition(" ")
        is_meant = rest.endswith((" with", " +")) or exactly(view.options, rest)
        if not (last in names and is_meant):
            return None
        rest = rest.removesuffix(" with").removesuffix(" +")
    if view.takes_text or not any(option.odds is not None for option in view.options):
        return None
    answer = answer_for(view, rest, ())
    option = next(each for each in view.options if each.id == answer)
    if not (option.boost or option.locked):
        raise Refused(f"There is nothing to add to that. Type {option.number} by itself.")
    return answer


def answer(game: Playthrough, given: str, *, boosted: bool, brisk: bool) -> list[Words]:
    """Answer, and go through a prompt that would only ask again what the option has shown."""
    boost = next((option.boost for option in game.view.options if option.id == given), None)
    scene = game.story.state.scene
    words = game.answer(given)
    view = game.view
    if boost and view.kind == PREPARE and view.default and game.story.state.scene is scene:
        on_offer = {option.id for option in view.options}
        if boosted and boost.id in on_offer:
            words += game.answer(boost.id, aloud=False)
        elif brisk and on_offer == {view.default, boost.id}:
            words += game.answer(view.default, aloud=False)
    return words
