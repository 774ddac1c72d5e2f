"""Times a typed answer, with its odds, its words and its save, through the JSON face's code."""

import json
import random
import time

from solo.play.commands import respond
from solo.play.opening import Opener, Request
from solo.play.slots import open_store
from solo.terminal.json_lines import json_line


def answer_times(story, folder, answers):
    """Milliseconds for each answer, sorted."""
    store = open_store(folder / "answers" / "saves.db")
    game, _ = Opener(str(story), Request(new=True, seed=1)).open(store)
    rng, times = random.Random(1), []
    while len(times) < answers:
        ids = [option.id for option in game.view.options if not option.locked]
        if not ids:
            respond(game, "new")
            continue
        start = time.perf_counter()
        reply = respond(game, rng.choice(ids))
        json.dumps(json_line(game, reply))
        times.append((time.perf_counter() - start) * 1000)
        assert reply.error is None, reply.error
    store.close()
    return sorted(times)
