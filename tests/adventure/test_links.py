from tests.kit import problems, write


def test_a_script_may_ask_about_the_cost_of_an_action_in_a_fight():
    path = write("""
        [scene.start]
        fight.foes = "wolf"
        victory = "end"
        defeat = "end"
        [scene.start.action.leap]
        text = "Leap"
        check = { skill = "athletics", difficulty = 12 }
        success.say = "Over."
        failure.say = "Short."
        cost.boot = { text = "You lose a boot" }
        [scene.end]
        text = "{if paid('boot')}You limp.{end}"
        ending = "win"
    """)
    assert problems(path) == []


def test_every_missing_picture_is_reported_and_the_first_get_a_guess():
    scene = '[scene.s{0}]\nimage = {{ file = "view{0}.jpg", alt = "A view" }}\nending = "win"\n'
    path = write('[scene.start]\nending = "win"\n' + "".join(map(scene.format, range(120))))
    path.with_name("view0.png").touch()
    found = problems(path)
    assert len(found) == 120
    assert found[0].message.endswith('Did you mean "view0.png"?')
    assert found[-1].message.endswith("Put it there, or mend the name.")
