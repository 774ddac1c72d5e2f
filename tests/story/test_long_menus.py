import json

from tests.kit import play, run, write

END = '[scene.end]\nending = "win"\n'


def test_a_bot_can_take_every_choice_of_a_long_menu_that_is_partly_hidden():
    tests = ("true", "visits('start') > 0", "false")
    choices = "".join(
        f'c{n} = {{ text = "C{n}", if = "{tests[n % 3]}", goto = "end" }}\n' for n in range(90)
    )
    path = write(f"[scene.start.choice]\n{choices}{END}")
    found = json.loads(run("playtest", path, "--bot", "random", "--runs", 900, "--json").stdout)
    assert (found["failures"], found["endings"]) == ([], {"end": 900})
    assert sorted(found["choices_unseen"]) == sorted(f"start.c{n}" for n in range(2, 90, 3))


def test_a_scene_whose_weight_works_out_to_nothing_is_never_drawn():
    body = """
    [scene.start]
    goto = { draw = "road", else = "end" }
    [scene.inn]
    tags = "road"
    weight = "visits('start') - 1"
    ending = "loss"
    """
    assert play(body + "    " + END.replace("\n", "\n    ")).scene == "end"
