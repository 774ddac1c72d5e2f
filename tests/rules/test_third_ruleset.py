import re

import rules
from tests.kit import ROOT, play


def test_the_ruleset_in_the_docs_plays_saves_and_takes_house_rules(tmp_path, monkeypatch):
    blocks = dict(
        re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/rulesets.md").read_text("utf-8"), re.S)
    )
    (tmp_path / "coin").mkdir()
    (tmp_path / "coin/rulebook.toml").write_text(blocks["ini"])
    (tmp_path / "coin/ruleset.py").write_text(blocks["python"])
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(tmp_path)])
    adventure = """
        rules = "coin"
        [house_rules]
        flips = 1
        [scene.start.choice.flip]
        text = "Flip"
        check = { extra = 1 }
        success = "won"
        failure = "start"
        [scene.won]
        ending = "win"
    """
    player = play(adventure, real_dice=True)
    assert player.option("flip")["odds"] == 0.75
    assert "0 heads" in player.types("flip", "1 1").text
    assert player.types("sheet", "flip").resumed().types("1 2").ending == "win"


def test_no_module_outside_rules_names_a_ruleset():
    code = "".join(
        path.read_text("utf-8")
        for name in ("solo", "saves")
        for path in (ROOT / name).rglob("*.py")
    )
    assert re.findall(r"kaernest|\bd6\b", code, re.IGNORECASE) == []
