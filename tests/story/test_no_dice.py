"""Stories with no rules: snippets, facts, achievements, commands, status and pictures."""

from itertools import pairwise

import pytest

from tests.kit import edit, home, play, problems, run, write

NONE = 'rules = "none"\n'
END = '\n[scene.end]\nending = "end"\n'


def shown(text, more=""):
    body = f"{NONE}{more}\n[scene.start]\ntext = '''{text}'''\nchoice.again = {{ text = 'Again', goto = 'start' }}"
    player = play(body)
    player.line["text"] = player.text.partition("\n\n")[2]
    return player


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("{They} said {they} would. {pet}, {Pet}", "She said she would. her cat, Her cat"),
        (
            "{words(0)} {words(21)} {words(-105)} {words(1200)}",
            "zero twenty-one minus one hundred and five one thousand two hundred",
        ),
        (
            "{plural(1, 'clue')}, {plural(2, 'mouse', 'mice')}, {plural(0, 'ferry')}, {plural(3, 'box')}",
            "1 clue, 2 mice, 0 ferries, 3 boxes",
        ),
        ("A {nothing} b.", "A b."),
        ("Map:\n```\n {a} *b*\n\n  c\n```\nDone {they}.", "Map:\n\n {a} *b*\n\n  c\n\nDone she."),
    ],
)
def test_text_shows_snippets_numbers_and_fenced_lines(text, result):
    more = '[vars]\nthey = "she"\n[text]\npet = "*{their}* cat"\ntheir = "her"\nnothing = "{if they == \'he\'}x{end}"'
    assert shown(text, more).text == result


def test_a_shuffle_shows_each_once_before_any_comes_again():
    player = shown("{shuffle a|b|c|d}")
    seen = [player.text] + [player.types("again").text for _ in range(39)]
    laps = {tuple(seen[n : n + 4]) for n in range(0, 40, 4)}
    assert len(laps) > 1
    assert all(sorted(lap) == list("abcd") for lap in laps)
    assert all(one != other for one, other in pairwise(seen))


BOMB = "".join(f's{n} = "{f"{{s{n + 1}}}" * 9}"\n' for n in range(8)) + 's8 = ""'


@pytest.mark.parametrize(
    ("tables", "told"),
    [
        ('[text]\na = "{b}"\nb = "{a}"', "go round in a circle"),
        (f"[text]\n{BOMB}", "which is the limit"),
        ('[text]\na = "A"\nb = "{if a == \'A\'}x{end}"', "shown by itself, as in {a}"),
        ('[vars]\na = 1\n[text]\na = "A"', "defined twice"),
        ('[command.undo]\ntext = "No."', "Give yours another name"),
        (
            '[scene.b]\ncheck.skill = "lore"\nsuccess = "end"\nfailure = "end"',
            "no rules has no checks",
        ),
        (
            '[scene.b]\ngoto = "end"\nimage = { file = "../a.png", alt = "A" }',
            "inside the adventure's folder",
        ),
        (
            '[scene.b]\ngoto = "end"\nimage = { file = "a.png", alt = "A" }',
            'There is no file "a.png"',
        ),
        ('[scene.b]\ngoto = "end"\nimage = { file = "test.toml", alt = "A" }', "ends in .png"),
        ('[scene.b]\ngoto = "end"\nimage = "a.png"', 'alt = "What it shows"'),
        (
            '[fact.late]\ntext = "Late."\n[scene.b]\ngoto = "end"\nenter = "discover(\'lat\')"',
            'mean "late"',
        ),
    ],
)
def test_a_mistake_is_told(tables, told):
    [problem] = problems(write(f'{NONE}{tables}\n[scene.start]\ngoto = "end"{END}'))
    assert told in problem.message


BELL = """
rules = "none"
status = ["{hero.name}", "{plural(known('clue'), 'clue')}"]
[fact.late]
text = "He was not in bed."
tags = ["Clue"]
[achievement.patient]
text = "Wait."
[achievement.secret]
hidden = true
[command.inventory]
help = "Reads your notebook"
text = "You have {words(known('clue'))} to go on."
[person.ada]
name = "{if knows('late')}Ada{else}the widow{end}"
[item.key]
name = "{hero.name}'s key"
[scene.start]
choice.name = { text = "Sign", ask = { var = "hero.name", question = "What are you called?" } }
choice.meet = { text = "Meet", do = ["relate('ada', 1)", "part('ada')", "join('ada')", "give('key')"] }
choice.learn = { text = "Learn", do = ["discover('late')", "achieve('patient')"] }
choice.end = { text = "End", goto = "end" }
[scene.end]
image = { file = "art/quay.png", alt = "A bell in the mud" }
ending = "end"
"""


@pytest.fixture
def bell():
    picture = home().parent / "art" / "quay.png"
    picture.parent.mkdir(parents=True)
    picture.write_bytes(b"picture")
    return play(BELL)


def test_a_story_with_no_dice_has_no_word_of_them(bell):
    said = bell.text + "".join(bell.types(line).text for line in ("help", "sheet", "end"))
    assert not {"effort", "strain", "odds", "roll", "dice", "won", "lost"} & set(
        said.lower().split()
    )


def test_facts_show_on_the_sheet_in_the_status_and_in_a_command_that_changes_nothing(bell):
    assert (bell.status, bell.facts) == (["You", "0 clues"], [])
    assert "He was not in bed." in bell.types("learn").text
    assert bell.types("learn").text == ""
    assert (bell.status[1], bell.facts) == ("1 clue", ["late"])
    assert "He was not in bed." in bell.types("sheet").text
    assert bell.types("name", "/inventory").text == "You have one to go on."
    assert bell.prompt == "ask"


def test_a_fact_outlasts_its_renaming(bell):
    bell.types("learn")
    edit(bell.path, "'late'", "'awake'")
    edit(bell.path, "[fact.late]", '[fact.awake]\nwas = "late"')
    assert bell.resumed().facts == ["awake"]


def test_an_achievement_outlasts_undo_and_the_game_and_a_hidden_one_is_not_named(bell):
    assert bell.types("learn", "undo").achievements == ["patient"]
    again = bell.resumed(new=True).types("end")
    assert "1 of 2 achievements" in again.text
    assert "Secret" not in again.text


def test_the_hero_can_be_named_and_names_can_vary(bell):
    assert bell.types("name").text == "What are you called?"
    assert "The widow is with you.\n\nGained: Ysa's key" in bell.types("Ysa", "meet").text
    assert "Ada is with you" in bell.types("learn", "meet").text


def test_a_picture_is_in_the_json_and_its_alt_in_the_story(bell):
    assert bell.image is None
    assert bell.types("end").image == {"file": "art/quay.png", "alt": "A bell in the mud"}
    assert "A bell in the mud" in run("journal", bell.path).output


def test_a_picture_may_not_be_a_link_out_of_the_folder(bell):
    picture = home().parent / "art" / "quay.png"
    picture.unlink()
    picture.symlink_to(__file__)
    assert "leads out" in problems(bell.path)[0].message


TABLES = """
rules = "none"
[table.omen]
rows = ["a cold wind", "a bell"]
[table.birds]
rows = ["{roll('2d6')} crows{if roll('1d2') == 2} and {table('omen')}{end}"]
[table.loop]
rows = ["{table('loop')}"]
[scene.start]
choice.birds = { text = "Look", do = "table('birds')" }
choice.loop = { text = "Loop", do = "table('loop')" }
"""


def test_a_row_can_roll_dice_and_other_tables_with_real_dice_too():
    assert "7 crows and a bell" in play(TABLES, rolls=[1, 3, 4, 2, 2]).types("birds").text
    player = play(TABLES, real_dice=True).types("birds", "1", "5 6").resumed()
    assert player.types("1").text.endswith("11 crows")


def test_a_table_that_rolls_on_itself_for_ever_is_stopped():
    assert "more than 100 rolls" in play(TABLES).tries("loop").error


WATCHED = '[hero.h]\ncoin = 3\nskills.lore = 1\n[scene.start.choice.pay]\ntext = "Pay"\ndo = "hero.coin -= 1"'


def test_under_watch_an_edit_to_the_hero_is_followed_and_told_once():
    player = play(WATCHED, watch=True).types("pay")
    edit(player.path, "coin = 3\nskills.lore = 1", "coin = 10\nskills.lore = 2")
    assert "changed your hero" in player.types("look").text
    assert player.hero["coin"] == 9
    edit(player.path, '"Pay"', '"Pay up"')
    assert "changed your hero" not in player.types("look").text
    assert player.types("pay").hero["coin"] == 8


def test_a_face_that_no_die_has_is_refused_at_once():
    assert "more than 12 sides" in play(WATCHED, watch=True).tries("force 13").error


def test_a_random_number_is_not_shown_as_a_roll():
    player = play(
        f'{NONE}[vars]\nn = 0\n[scene.start.choice.pick]\ntext = "Pick"\ndo = "n = random(-1, 1)"'
    )
    assert {(player.types("pick").vars["n"], player.text) for _ in range(30)} == {
        (-1, ""),
        (0, ""),
        (1, ""),
    }


def test_a_fact_is_noted_after_the_words_that_reveal_it():
    ask = """choice.ask = { text = "Ask", do = "discover('a')", say = "She tells you." }"""
    player = play(f'{NONE}[fact.a]\ntext = "Late."\n[scene.start]\n{ask}').types("ask")
    assert player.text.index("She tells you.") < player.text.index("Noted: Late.")


def test_the_sheet_of_a_story_with_no_items_does_not_speak_of_carrying():
    player = play(f'{NONE}[scene.start]\nchoice.go = {{ text = "Go", goto = "end" }}{END}')
    assert "Carrying" not in player.types("sheet").text


def test_a_playtest_has_no_word_of_bargains_or_rules():
    path = write(f'{NONE}[scene.start]\nchoice.go = {{ text = "Go", goto = "end" }}{END}')
    report = run("playtest", path, "--runs", 5, "--jobs", 1).stdout
    assert "Choices" in report
    assert [word for word in ("Bargains", "Beaten", "Rules") if word in report] == []


def test_a_fact_is_noted_after_the_words_that_reveal_it_and_before_any_others():
    body = """[fact.late]\ntext = "Late."\n[scene.start]\nnext.say = "She turns."\nchoice.ask = { text = "Ask", do = "discover('late')", say = "No." }"""
    assert play(NONE + body).types("ask").text == "No.\n\nNoted: Late.\n\nShe turns."


def test_check_warns_of_a_name_between_backticks():
    body = f"{NONE}[scene.start]\ntext = '''\n```\nDear {{hero.name}},\n```\n'''\nending = 'end'"
    assert "will see {hero.name} as it is" in run("check", write(body)).output


def test_a_wrong_key_in_a_choice_is_told():
    [problem] = problems(write(f'{NONE}[scene.start.choice.go]\ntext = "Go"\ngotu = "end"{END}'))
    assert 'Did you mean "goto"?' in problem.message


def test_a_slip_in_a_names_condition_is_an_error_but_other_braces_may_be_meant():
    def named(name):
        return write(f'{NONE}[item.key]\nname = "{name}"\n[scene.start]\ngoto = "end"{END}')

    [problem] = problems(named("{if rsty}rusty {end}key"))
    assert 'no variable called "rsty"' in problem.message
    assert problems(named("key {no. 2}")) == []
