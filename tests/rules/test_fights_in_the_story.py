"""What holds for a fight in either game: its length, its screen, and the writer's part in it."""

import shutil
from statistics import median

import pytest

from rules.dice import Dice
from solo import Session, load
from solo.story.state import new_state
from solo.story.story import Story
from solo.terminal.layout import Layout
from tests import kit
from tests.kit import ROOT, home, problems, run, write

GAMES = {
    "kaernest": {"band": "close", "check": 'skill = "deceive", difficulty = 10'},
    "d6": {"band": "engaged", "check": 'attribute = "intellect"'},
}
PASS, FAIL = {"kaernest": [6, 6], "d6": [4]}, {"kaernest": [2, 3], "d6": [2]}
in_both = pytest.mark.parametrize("game", GAMES)
THREE_FOES = [
    ("while-she-lives", "picket"),
    ("while-she-lives", "bandit"),
    ("perishable", "hound"),
    ("perishable", "soldier"),
]
ARENA = """[scene.arena]
fight.foes = ["{0}", "{0}", "{0}"]
victory = "over"
defeat = "over"
[scene.over]
ending = "mixed"
"""


def arena(adventure, foe):
    folder = shutil.copytree(ROOT / "adventures" / adventure, home().parent / adventure)
    (folder / "arena.toml").write_text(ARENA.format(foe), "utf-8")
    return load(folder)


def fight(game, more="", rolls=(), **options):
    header = f'rules = "{game}"'
    player = kit.fight(rolls, header=header, band=GAMES[game]["band"], more=more, **options)
    return player.types("first") if player.prompt == "initiative" else player


def action(keys):
    return f'[scene.start.action.it]\ntext = "Do it"\n{keys}\n'


@pytest.mark.parametrize(("adventure", "foe"), THREE_FOES)
def test_a_fight_against_three_takes_a_median_of_ten_prompts_or_fewer(adventure, foe):
    loaded = arena(adventure, foe)
    for hero in loaded.heroes:
        lengths = []
        for seed in range(150):
            story, prompts = Story(new_state(loaded, Dice(seed)), hero, "arena"), 0
            while not story.state.ending:
                story.answer(story.prompt.default)
                prompts += 1
            lengths.append(prompts)
        assert median(lengths) <= 10, hero


@pytest.mark.parametrize(("adventure", "foe"), [THREE_FOES[0], THREE_FOES[2]])
def test_a_round_and_its_menu_fit_the_screen_as_a_rule(adventure, foe, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    loaded, layout, rows = arena(adventure, foe), Layout(styled=True), []
    for seed, hero in enumerate(list(loaded.heroes) * 4):
        with Session(loaded, hero=hero, at="arena", seed=seed) as game:
            while not game.reply.ending:
                reply = game.send("")
                if "Death Save" not in reply.text:  # rounds may pass while the hero is out cold
                    rows.append(len(layout.passages(reply.passages) + layout.prompt(reply)))
    assert sum(count <= 22 for count in rows) / len(rows) >= 0.9  # two rows are for typing


@in_both
def test_a_foes_lines_are_told_in_order_and_each_once(game):
    lines = 'lines = { hits = ["One, {hero.name}.", "Two."], hurt = "Ow.", falls = "Thud." }'
    strong = {"kaernest": "skills.unarmed = 9", "d6": "attributes.brawn = 3"}[game]
    tough = {"kaernest": "attributes.vigor = 12\nskills.endurance = 30", "d6": "armor = 20"}[game]
    foe = f'morale = "fearless"\n{lines}\n{strong}'
    text = fight(game, hero=f"{tough}\n{strong}", foe=foe, foes='["foe", "foe"]').types("auto").text
    assert [text.count(line) for line in ("One, H.", "Two.", "Ow.", "Thud.")] == [1] * 4
    assert (text.index("One, H.") < text.index("Two."), text.count("goes down")) == (True, 1)
    assert "Bye." in fight(game, foe='morale = 0\nlines.gives_up = "Bye."').types("end").text


@in_both
def test_an_action_can_put_a_foe_out_and_is_taken_once(game):
    more = action("""do = "put_out('foe')"\nsay = "Splash."\nactions = 0""")
    player = fight(game, more, foes='["foe", "foe"]').types("action:it")
    assert ([foe["out"] for foe in player.foes], "Splash." in player.text) == (["down", None], True)
    assert "action:it" not in player.resumed().types("end").ids


@in_both
def test_an_action_with_a_check_shows_its_odds_and_can_win_the_fight(game):
    more = action(
        f"""check = {{ {GAMES[game]["check"]} }}
        repeat = true
        risk = "They will laugh"
        success = {{ do = "win_fight()" }}
        failure = {{ say = "They laugh." }}"""
    )
    hero = "effort = 0" if game == "kaernest" else ""
    player = fight(game, more, PASS[game], hero=hero)
    assert 0 < player.option("action:it")["odds"] < 1
    assert player.types("action:it").scene == "victory"
    player = fight(game, more, FAIL[game], hero=hero).types("action:it")
    assert ("They laugh." in player.text, "action:it" in player.ids) == (True, True)


@in_both
def test_an_action_that_leads_somewhere_breaks_off_the_fight(game):
    more = action('if = "fight_round() > 1"\ngoto = "away"') + '[scene.away]\nending = "win"'
    tough = {"kaernest": "skills.evasion = 99", "d6": "armor = 20"}[game]
    player = fight(game, more, hero=tough)
    assert "action:it" not in player.ids
    assert (player.types("end", "action:it").scene, player.foes) == ("away", [])
    assert "unreachable" not in run("check", player.path).stdout
    assert "action it" in run("map", player.path, "--dot").stdout


@in_both
def test_an_action_that_takes_the_hero_out_is_a_defeat(game):
    assert fight(game, action('do = "take_out()"')).types("action:it").scene == "defeat"


def test_the_effects_of_a_fight_do_nothing_outside_one():
    body = """[scene.start]
    enter = ["put_out('wolf')", "win_fight()"]
    text = "Round {fight_round()}."
    ending = "win"
    """
    assert "Round 0." in kit.play(body).text


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('say = "Hm."\nonce = true', "unless it has repeat = true"),
        ('fight.foes = "wolf"', "An action cannot hold a fight"),
        ('check = { skill = "lore", difficulty = 9 }', "needs an outcome for success"),
        ("", "says nothing and changes nothing"),
        ("""do = "put_out('bear')\"""", '"bear", who is not in this fight'),
    ],
)
def test_a_mistake_in_an_action_is_explained(keys, message):
    body = '[scene.start]\nfight.foes = "wolf"\nvictory = "end"\ndefeat = "end"\n'
    path = write(body + action(keys) + '[scene.end]\nending = "win"')
    assert message in run("check", path).output


def test_an_action_needs_a_fight():
    [problem] = problems(write('[scene.start]\nending = "win"\n' + action('say = "Hm."')))
    assert "action only means something beside a fight" in problem.message
