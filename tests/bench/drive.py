"""Plays a peer at random: `drive.py ENGINE STORY SECONDS` prints its choices a CPU second.

With 0 seconds it stops at the first prompt. The peers run this in an environment of their own.
"""

import random
import sys
import time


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


def main(engine, path, seconds):
    game = {"inkcpp": inkcpp, "bardic": bardic}[engine](path)
    if not float(seconds):
        game(None)
        return
    rng = random.Random(1).random
    choices, start = 0, time.process_time()
    while (spent := time.process_time() - start) < float(seconds):
        choices += game(rng)
    print(choices / spent)


if __name__ == "__main__":
    main(*sys.argv[1:])
