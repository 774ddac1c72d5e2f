"""Random weaves, played beside a plain reading of the format's rule for `next`."""

from itertools import count
from random import Random

import pytest

from tests.kit import Player, run, write


class Left(Exception):
    pass


def outcome(rng, numbers, depth):
    own = {"say": f"s{next(numbers)}"}
    if depth and rng.random() < 0.6:
        return own | choices(rng, numbers, depth - 1)
    return own | rng.choice([{}, {}, {}, {"call": "aside"}, {"goto": "end"}])


def choices(rng, numbers, depth):
    own = {
        name: {"text": name, "once": rng.random() < 0.5, **outcome(rng, numbers, depth)}
        for name in "ab"[: rng.randint(1, 2)]
    }
    after = {key: outcome(rng, numbers, depth) for key in ("else", "next") if rng.random() < 0.5}
    return {"choice": own, **after}


def expected(table, said, taken):
    """Yields the ids on offer and is sent one. Returns when the set has led nowhere."""
    ids = [name for name, each in table["choice"].items() if id(each) not in taken]
    chosen = table["choice"][(yield ids)] if ids else table.get("else")
    if chosen and chosen.get("once"):
        taken.add(id(chosen))
    for each in filter(None, [chosen, table.get("next")]):
        said.append(each["say"])
        if "goto" in each:
            raise Left
        if "call" in each:
            yield ["back"]
        if "choice" in each:
            yield from expected(each, said, taken)


def forever(scene, said):
    taken = set()
    while True:
        yield from expected(scene, said, taken)


def flat(table, above=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flat(value, f"{above}{key}.")
        else:
            yield f"{above}{key} = {str(value).lower() if isinstance(value, bool) else repr(value)}\n"


@pytest.mark.parametrize("seed", range(25))
def test_a_weave_plays_by_the_rule_however_often_it_is_resumed(seed):
    rng, said = Random(seed), []
    scene = choices(rng, count(), 3)
    scene["choice"]["go"] = {"text": "go", "say": "gone", "goto": "end"}
    scene["choice"]["aside"] = {"text": "aside", "say": "aside", "call": "aside"}
    others = (
        '[scene.aside]\nchoice.back = { text = "Back", return = true }\n[scene.end]\nending = "end"'
    )
    path = write(f'rules = "none"\n[scene.start]\n{"".join(flat(scene))}{others}')
    player, model = Player(path), forever(scene, said)
    ids = next(model)
    for _ in range(15):
        assert player.ids == ids
        answer = rng.choice([each for each in ids if each != "go"])
        said.clear()
        player = player.resumed().types(answer)
        try:
            ids = model.send(answer)
        except Left:
            assert player.ending == "end"
            break
        assert player.text.split() == said
    assert all(run(tool, path).exit_code == 0 for tool in ("check", "script"))
    assert run("check", path, "--deep", "--seconds", 2).exit_code == 0
