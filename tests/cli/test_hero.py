import json

import pytest
import tomli

from rules.installed import games
from tests.kit import TOLL_BRIDGE, Player, play, rule, run, write

OPEN = 'custom_heroes = true\n[drive.sea]\nkind = "loyalty"\ntext = "The sea."\n[scene.start.choice.go]\ntext = "Go"\nplays = "sea"'


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def first_line(*args):
    done = run("play", *args, "--new", "--json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


@rule("B1", "B2", "B3", "B4")
def test_the_builder_walks_through_point_buy_and_writes_a_file_that_plays(tmp_path):
    answers = [
        'Zoë "Z" Marsh',
        *("skerry", "poacher"),
        *(
            "agility 4",
            "vigor 3 agility 3 senses 3 will 2",
            "vigr 3",
            "Vigor=3, agi 3 senses 3 will 1",
        ),
        *("long breath", "done"),
        *("ranged 2", "ranged 1 evasion 4 craft 4", "7", "1", "own", "My boat.", ""),
    ]
    done = run("hero", "kaernest", lines=answers)
    for refusal in ("from 0 to 3", "11 points", '"vigor"', "Ranged would be 5"):
        assert refusal in done.stderr
    [hero] = tomli.loads((tmp_path / "zoe_z_marsh.toml").read_text("utf-8"))["hero"].values()
    assert sum(hero["attributes"].values()) == 10
    assert (sum(hero["skills"].values()), hero["gifts"], hero["birth_month"]) == (
        18,
        ["long_breath"],
        7,
    )
    assert hero["drives"][1] == {"kind": "loyalty", "text": "My boat."}
    played = first_line(TOLL_BRIDGE, "--hero", "zoe_z_marsh.toml")["hero"]
    assert (played["name"], played["items"]) == ('Zoë "Z" Marsh', ["bow", "dagger"])


@pytest.mark.parametrize("ruleset", games())
def test_random_heroes_are_legal_repeatable_and_never_overwrite_a_file(ruleset, tmp_path):
    adventure = write(f'rules = "{ruleset}"\ncustom_heroes = true\n[scene.start]\nending = "win"')
    texts = [
        run("hero", ruleset, "--random", "--seed", seed, "-o", "-").stdout
        for seed in [0, *range(12)]
    ]
    assert (texts[0] == texts[1], len(set(texts))) == (True, 12)
    for text in texts:
        (tmp_path / "h.toml").write_text(text, "utf-8")
        assert first_line(adventure, "--hero", "h.toml")["ending"] == "win"
    assert run("hero", ruleset, "--random", "-o", "h.toml").exit_code == 1
    assert (tmp_path / "h.toml").read_text("utf-8") == texts[-1]


def test_a_builder_that_is_left_writes_nothing(tmp_path):
    assert run("hero", "kaernest", lines=["Bo"]).exit_code == 1
    assert not list(tmp_path.glob("*.toml"))


@rule("B2")
def test_a_brought_hero_is_held_to_the_point_buy_where_custom_heroes_are_offered():
    file = write("[hero.x]\nskills.lore = 4\nattributes.wits = 5", header="", name="x.toml")
    refused = run("play", write(OPEN), "--hero", file)
    assert (refused.exit_code, "x.toml:3: error" in refused.stderr) == (1, True)
    assert first_line(TOLL_BRIDGE, "--hero", file)["hero"]["name"] == "X"
    file.unlink()
    assert Player(TOLL_BRIDGE).hero["name"] == "X"


def test_custom_heroes_are_built_at_the_start_and_can_play_the_adventures_drives():
    player = play(OPEN + "\n[hero.ysa]")
    assert player.ids == ["ysa", "custom", "random"]
    player.types("custom", "Bo")
    while player.prompt != "choice":
        player = player.resumed().types("")
    assert (player.hero["name"], player.types("go").hero["effort"]) == ("Bo", 4)
    assert play(OPEN).types("random").prompt == "choice"


@rule("B8")
def test_a_hero_is_carried_from_a_finished_adventure_into_the_next():
    player = play("""
        [gift.hum]
        advantage = "athletics"
        [item.charm]
        name = "a charm"
        gifts = "hum"
        [drive.sea]
        kind = "loyalty"
        text = "The sea."
        [hero.bo]
        attributes.vigor = 5
        drives = "sea"
        [scene.start.choice.go]
        text = "Go"
        do = ["give('charm')", "give('bow')", "hero.xp += 7", "witnessed(5)", "wound(3)"]
        goto = "end"
        [scene.end]
        ending = "win"
    """)
    assert "not ended" in run("hero", "kaernest", "--from", player.path).stderr
    player.types("go")
    assert run("hero", "kaernest", "--from", "test").exit_code == 0
    line = first_line(TOLL_BRIDGE, "--hero", "bo.toml")
    hero = line["hero"]
    assert (hero["items"], hero["xp"], hero["renown"], hero["reputation"]) == (
        ["charm", "bow"],
        7,
        1,
        0,
    )
    assert not any(hero["wounds"].values())
    assert "Advantage: Hum" in Player(TOLL_BRIDGE).types("odds").text


@pytest.mark.parametrize("ruleset", games())
def test_every_topic_of_the_rules_can_be_shown(ruleset):
    topics = run("rules", ruleset).stdout.partition("\n")[2].replace("\n", " ").split(",")
    assert len(topics) > 8
    for topic in topics:
        done = run("rules", ruleset, topic.strip())
        assert (done.exit_code, "{" in done.stdout, len(done.stdout) > 80) == (0, False, True), (
            topic
        )


def test_rules_are_found_by_any_word_with_the_numbers_in_force():
    house = write("[house_rules]\neffort.most = 9", header="", name="house.toml")
    assert "can hold 9" in run("rules", "Kaernest", "effort", "--house-rules", house).stdout
    assert "penalty die" in run("rules", "kaernest", "off", "balance").stdout
    assert '"armour"' in run("rules", "kaernest", "armuor").stderr
    assert (
        "can hold 9"
        in play("[house_rules]\neffort.most = 9\n" + OPEN[21:]).types("rules effort").text
    )
