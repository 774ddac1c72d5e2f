"""`solo import`: what it reads, what it writes, and what it tells the writer."""

import re
import sys
from base64 import b64encode

import pytest

from solo.authoring.twine import reading
from tests.authoring.twine.stories import (
    HARLOWE,
    SAMPLES,
    SUGARCUBE,
    Import,
    harlowe,
    page,
    saved,
    sugarcube,
    twee,
)
from tests.kit import ROOT, home, run

PNG = b"\x89PNG\r\n\x1a\n"


def refusal(path, *options):
    result = run("import", path, *options or ("--out", home().parent / "out"))
    assert result.exit_code == 1
    assert options or not (home().parent / "out").exists()
    return result.output


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_an_untidy_story_plays_and_shows_no_code(sample):
    story = Import(sample)
    seen = "\n".join(story.wander(seed) for seed in range(12))
    assert not re.search(r"\[\[|<<|</?[a-z]|\$[a-z]|\([a-z-]+:|@@|&amp", seen)
    warnings = set(re.findall(r"warning\[(.*?)\]", run("check", story.folder).output))
    assert warnings <= {"unreachable"}


@pytest.mark.parametrize(
    ("read", "code", "why"),
    [
        (harlowe, "[[Swim->Sea]]", 'no passage called "Sea"'),
        (harlowe, "(for: each _x, 1, 2)[Drip]", "nothing like this macro"),
        (harlowe, "(set: $a to 0.5)", "only whole numbers"),
        (harlowe, "(if: $a is 1", "never closed"),
        (harlowe, "|note)[Unseen]", "never shows it"),
        (harlowe, "(text-colour: red)", "no styling"),
        (harlowe, "<script>alert(1)</script>", "no JavaScript"),
        (sugarcube, "<<if setup.ok()>>", "taken as false"),
        (sugarcube, "<<shake 3>>", "nothing like this macro"),
        (sugarcube, "<<print $fromScript>>", "No passage gives"),
        (sugarcube, "[img[http://example.com/a.png]]", "fetches nothing"),
    ],
)
def test_what_is_not_carried_over_is_a_comment_in_its_scene_and_is_listed(read, code, why):
    story = read(f"[[Room]]\n:: Room\nBefore.\n{code}\n")
    assert f"#   {code}\n" in story.toml.partition("[scene.room]")[2]
    assert f"Room: {code}\n" in story.listed
    assert why in story.listed
    assert code in story.output
    assert code not in story.play("Room").text


def test_a_page_is_read_from_its_start_passage_past_the_formats_own_code():
    engine = '<script>var a = "<tw-storydata name=x><tw-passagedata>";</script>'
    story = page("A & B", {"Other": "No.", "1": "<b>Go</b> [[on & on->Other]] < now"}, start=2)
    story = Import(saved(f"<!DOCTYPE html><html>{engine}{story}{engine}</html>", "story.html"))
    assert story.adventure.header.title == "A & B"
    assert story.play().text.endswith("Go on & on < now")
    assert 'say("</tw-passagedata>")' in story.toml


def test_an_archive_gives_a_folder_for_each_story_that_can_be_imported():
    stories = [
        page("Twin", {"A": "One."}),
        page("Odd", {"A": "."}, "Snowman"),
        page("Twin", {"A": "Two."}, SUGARCUBE),
    ]
    out = home().parent / "out"
    assert '"Odd" is written in Snowman' in refusal(
        saved("\n".join(stories), "all.html"), "--out", out
    )
    assert sorted(path.name for path in out.iterdir()) == ["twin", "twin_2"]


def test_twee_headers_may_have_escapes_tags_and_positions():
    text = '\ufeff::Start[a b]{"position":"1,2"}\r\n(link-goto: "[x] {y}")\r\n\\:: z\r\n:: \\[x\\] \\{y\\} <1,2>\r\nHere.'
    reader = Import(saved(text)).play()
    assert reader.text.endswith(":: z")
    assert "Here." in reader.takes(reader.labels[0]).text


def test_names_in_any_script_become_different_ids():
    names = ["Café noir", "café-noir", "森の中", "कमरा", "???", "!!!", "12", "a.b"]
    story = harlowe(
        "".join(f"[[{name}]]\n" for name in names)
        + "".join(f":: {name}\n=={at}\n" for at, name in enumerate(names))
    )
    assert list(story.adventure.scenes)[1:] == [
        "café_noir",
        "café_noir_2",
        "森の中",
        "कमरा",
        "passage",
        "passage_2",
        "12",
        "a_b",
    ]
    for at, name in enumerate(names):
        assert f"=={at}" in story.play(name).text


def test_pictures_beside_the_story_or_within_it_come_along():
    saved(PNG, "art/old mill.png")
    embedded = f"data:image/png;base64,{b64encode(PNG).decode()}"
    story = sugarcube(
        f'<img src="art/old%20mill.png" alt="A {{mill}}">[[B]]\n:: B\n[img[{embedded}]]'
    )
    assert story.play().line["image"] == {"file": "pictures/old mill.png", "alt": "A {mill}"}
    assert [path.read_bytes() for path in (story.folder / "pictures").iterdir()] == [PNG, PNG]


def test_no_picture_is_taken_from_outside_the_storys_folder():
    outside = saved(PNG, "private.png")
    path = saved(
        twee(f'<img src="../private.png"><img src="{outside}"><img src="link.png">', HARLOWE),
        "in/story.twee",
    )
    path.with_name("link.png").symlink_to(outside)
    story = Import(path)
    assert story.listed.count("outside the story's folder") == 3
    assert not (story.folder / "pictures").exists()


def test_the_folder_is_named_for_the_story_and_never_written_over(monkeypatch):
    path = saved(":: StoryTitle\nLost Hat\n:: Start\nHi.")
    monkeypatch.chdir(path.parent)
    assert run("import", path).exit_code == 0
    made = path.parent / "lost-hat" / "adventure.toml"
    made.write_text("mine")
    assert "exists already" in run("import", path).output
    assert "exists already" in refusal(path, "--out", made.parent)
    assert made.read_text() == "mine"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("=== knot ===\n* [Go] -> END", "is not a Twine story"),
        ("<!doctype html><style>\n::selection {}</style>", "is not a Twine story"),
        (PNG + b"\xff", "is not a Twine story"),
        (b"PK\x03\x04", "is a zip file"),
        ('<html><div id="storeArea"></div>', "made by Twine 1"),
        (":: Start\ncaf\xe9".encode("latin-1"), "story.twee:2: This is not UTF-8"),
        (":: StoryTitle\nEmpty", "has no passage"),
        (twee("{embed passage: 'x'}", "Chapbook"), "written in Chapbook"),
        (":: Start\n<% s.gold = 1 %>", "written in Snowman"),
    ],
)
def test_a_file_that_cannot_be_imported_gets_the_reason(content, message):
    assert message in refusal(saved(content))


def test_a_file_past_the_limit_is_refused():
    path = saved(":: Start\n")
    with path.open("r+b") as file:
        file.truncate(reading.LARGEST_FILE + 1)
    assert "over 50 MB" in refusal(path)


def road(passages):
    return "[[P0]]\n:: Foot [footer]\n[[Bag]]\n:: Bag\n(link-undo: 'Back')\n" + "".join(
        f":: P{n}\n(set: $v{n} to $v{n // 2} + 1)(if: $v{n} > 1)[Far.]\n[[On->P{n + 1}]]\n"
        for n in range(passages)
    )


def test_a_long_story_has_several_files():
    story = harlowe(road(100))
    assert len(list((story.folder / "scenes").iterdir())) > 1
    assert "Far." in story.play("P0", "On", "Bag", "Back").text


def test_ten_times_the_passages_take_ten_times_the_work():
    def calls(passages, folder):
        path, count = saved(twee(road(passages), HARLOWE)), 0

        def counted(*_):
            nonlocal count
            count += 1

        sys.setprofile(counted)
        try:
            run("import", path, "--out", path.with_name(folder))
        finally:
            sys.setprofile(None)
        return count

    calls(1, "first")  # which imports the modules
    assert calls(200, "long") < 11 * calls(20, "short")


@pytest.mark.parametrize(
    "markup",
    ["(if: $a)[" * 500, "(a:" * 5000, "(print: " + "(" * 5000 + ")" * 5001, "(set: $a to 1" + "+1" * 5000 + ")", "word " * 30_000, "a\n" * 35_000],
    ids=["hooks", "unclosed", "brackets", "sum", "prose", "lines"],
)  # fmt: skip
def test_a_passage_past_solos_limits_is_kept_in_a_comment(markup):
    assert "Start: " in harlowe(markup).listed


def test_passages_that_each_include_the_next_twice_are_cut_short():
    links = "".join(f'\n:: L{n}\nx(display: "L{n + 1}")(display: "L{n + 1}")' for n in range(30))
    story = harlowe(f'(display: "L0"){links}')
    assert "includes too much" in story.listed
    assert story.play().ended


def test_the_guides_story_imports_as_it_says():
    guide = (ROOT / "docs" / "from-twine.md").read_text("utf-8")
    [source] = re.findall(r"```twee\n(.*?)```", guide, re.DOTALL)
    story = Import(saved(source))
    assert story.toml == re.findall(r"```toml\n(.*?)```", guide, re.DOTALL)[0]
    assert story.listed.partition("\n\n")[2].strip() in guide
