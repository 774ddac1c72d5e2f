"""Commands for writers: looking at variables, and recording a walkthrough."""

import json
import re

import attrs

from rules.events import Voice, Words
from rules.prompts import Refused
from solo.loading.files import WALKTHROUGHS, file_name, write_in
from solo.loading.sources import bundled, find_adventure, folder_of
from solo.play.playthrough import Playthrough
from solo.story.errors import StoryError
from solo.story.recording import Recording
from solo.story.state import new_state


def show_vars(game: Playthrough, _: str) -> list[Words]:
    state = game.story.state
    words = [Words(Voice.NOTICE, f"In the scene {state.scene.id}.")]
    for name, value in state.vars.items():
        words.append(Words(Voice.DETAIL, f"{name} = {json.dumps(value, ensure_ascii=False)}"))
    return words


def record(game: Playthrough, name: str) -> list[Words]:
    """The game is played again from its start, so that this is true of the adventure as it is."""
    setup, adventure = game.setup, game.story.state.adventure
    name = name.removesuffix(".toml")
    if not re.fullmatch(r"\w[\w -]{0,99}", name):
        raise Refused("A walkthrough's name is letters, digits, spaces and -.")
    if (
        setup.table
        or adventure.location in bundled()
        or any(attrs.astuple(setup.extras, recurse=False))
    ):
        message = "A walkthrough needs an adventure of your own, with its own heroes and rules."
        raise Refused(message)
    start = {
        "adventure": adventure.header.id,
        "seed": setup.seed,
        "rolls": list(setup.rolls),
        "hero": setup.hero,
        "at": setup.at,
        "real_dice": setup.real_dice or None,
    }
    recording = Recording(start)
    try:
        story = setup.story(new_state(adventure, setup.dice()))
        for answer in game.answers():
            recording.answer(story, answer)
    except (Refused, StoryError):
        raise Refused(
            "After your edits, these answers no longer replay from the start. Play it afresh."
        ) from None
    folder = folder_of(find_adventure(adventure.location))
    file = write_in(folder, f"{WALKTHROUGHS}/{file_name(name)}.toml", recording.text())
    return [Words(Voice.NOTICE, f"Recorded in {file}.")]
