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
