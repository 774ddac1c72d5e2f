import re

import pytest
from wcwidth import iter_graphemes, width

from rules.events import Voice
from solo import Passage, Span
from solo.terminal.layout import Layout
from tests.kit import play

TEXT = "日本語の*文章*は空白なしで続きます。👨‍👩‍👧‍👦🇯🇵 family ne\u0301e cafe\u0301 Supercalifragilisticexpialidocious"


def graphemes(text):
    return [each for each in iter_graphemes(re.sub(r"\x1b\[[\d;]*m", "", text)) if each.strip(" *")]


@pytest.mark.parametrize("styled", [False, True])
@pytest.mark.parametrize("columns", [20, 21, 200])
def test_nothing_is_lost_split_or_wider_than_the_terminal(monkeypatch, columns, styled):
    monkeypatch.setenv("COLUMNS", str(columns))
    game = play(f'[scene.start]\ntext = "{TEXT}"\nchoice.go.text = "{TEXT}"').game
    passage, options = (
        Layout(styled).passages(game.send("look").passages),
        Layout(styled).prompt(game.reply),
    )
    assert max(map(width, passage + options)) <= min(columns, 78)
    assert [each for line in passage for each in graphemes(line)] == graphemes(TEXT)
    assert [each for line in options for each in graphemes(line)] == graphemes(f"1.{TEXT}")


def test_emphasis_is_styled_only_where_the_writer_put_it():
    game = play(
        '[hero.h]\nname = "*Bo*"\n[scene.start]\ntext = "*a* **b** {hero.name}"\nchoice.go.text = "Go"'
    ).game
    assert Layout(styled=True).passages(game.send("look").passages) == [
        "",
        "\x1b[3ma\x1b[23m \x1b[1mb\x1b[22m *Bo*",
    ]


@pytest.mark.parametrize("styled", [False, True])
@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("あいうえおかきくけこ。さし", ["あいうえおかきくけ", "こ。さし"]),
        ("\u3000あいうえおかきくけこ", ["\u3000あいうえおかきくけ", "こ"]),
        ("비가 내리는 골목길에서 기다렸다", ["비가 내리는", "골목길에서 기다렸다"]),
        ("It is a good long 10\u00a0km", ["It is a good long", "10\u00a0km"]),
        ("Elle dit tout : quoi ? Non", ["Elle dit tout :", "quoi ? Non"]),
        ("+-+   +-+\n            |  |", ["+-+   +-+", "            |  |"]),
        ("            a line too long for it", ["     a line too long", "     for it"]),
    ],
)
def test_lines_break_where_the_script_allows_and_keep_their_spaces(
    monkeypatch, text, lines, styled
):
    monkeypatch.setenv("COLUMNS", "20")
    assert Layout(styled).passages([Passage(Voice.PROSE, (Span(text),))]) == ["", *lines]
