import random

import pytest

from rules.dice import Dice
from solo.adventure.load import load_adventure
from solo.adventure.sources import bundled
from solo.story.loop import Story


@pytest.mark.parametrize("name", bundled())
def test_random_play_of_a_bundled_adventure_always_ends_and_sees_every_scene(name):
    adventure, rng, seen = load_adventure(bundled()[name]), random.Random(1), set()
    assert adventure.header.id == name
    for seed in range(300):
        story = Story.start(adventure, Dice(seed))
        while not story.state.ending:
            ids = [option.id for option in story.prompt.options if not option.locked]
            story.answer(rng.choice(ids or ["I thought of that."]))
        seen |= set(story.state.counts)
    assert {scene.place for scene in adventure.scenes.values()} <= seen
