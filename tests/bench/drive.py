"""Plays one engine at random: `drive.py ENGINE STORY SECONDS` prints its choices a CPU second.

With 0 seconds it stops at the first prompt. The peers run this in an environment of their own.
"""

import random
import sys
import time

WARM_UP = 1  # seconds not counted: Solo compiles a text when it is first shown


def inkcpp(path):
    import inkcpp_py

    inkcpp_py.compile_json(path, f"{path}.bin")
    story = inkcpp_py.Story.from_file(f"{path}.bin")

    def game(rng):
        runner, choices = story.new_runner(), 0
        while True:
            if runner.can_continue():
                runner.getall()
            labels = [runner.get_choice(n).text() for n in range(runner.num_choices())]
            if not labels or rng is None:
                return choices
            runner.choose(int(rng() * len(labels)))
            choices += 1

    return game


def bardic(path):
    from bardic.compiler.parser import parse_file
    from bardic.runtime.engine import BardEngine

    story = parse_file(path)

    def game(rng):
        engine, choices = BardEngine(story), 0
        while (labels := [choice["text"] for choice in engine.current().choices]) and rng:
            engine.choose(int(rng() * len(labels)))
            choices += 1
        return choices

    return game


def solo(path):
    from pathlib import Path

    from rules.dice import Dice
    from solo.adventure.load import load_adventure
    from solo.story.loop import Story

    adventure = load_adventure(Path(path))

    def game(rng):
        """Bargains are answered too, but only answers at choice prompts are counted."""
        story, choices = Story.start(adventure, Dice(int(rng() * 10**9))), 0
        while options := story.prompt.options:
            option = options[int(rng() * len(options))]
            if not option.locked:
                choices += story.prompt.kind == "choice"
                story.answer(option.id)
                story.state.events.clear()
        return choices

    return game


def main(engine, path, seconds):
    game = {"inkcpp": inkcpp, "bardic": bardic, "solo": solo}[engine](path)
    if not float(seconds):
        game(None)
        return
    rng = random.Random(1).random
    for length in (WARM_UP, float(seconds)):
        choices, start = 0, time.process_time()
        while (spent := time.process_time() - start) < length:
            choices += game(rng)
    print(choices / spent)


if __name__ == "__main__":
    main(*sys.argv[1:])
