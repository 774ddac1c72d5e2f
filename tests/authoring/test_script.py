import pytest

from tests.kit import run, write

STORY = """
[vars]
mood = "calm"
seen = "hidden word"
[scene.last]
text = "Last words."
ending = "end"
[scene.far]
text = "Far <b>away</b>, {mood}."
goto = "last"
[scene.start]
next = { say = "Afterwards.", goto = "far" }
text = "First words."
[scene.start.choice.ask]
say = "An answer."
text = "A question"
if = "seen != ''"
needs = "has('key')"
locked = "No key."
do = "mood = 'cross'"
choice.more = { text = "A follow-up", if = "mood == 'calm'" }
[item.key]
name = "a bent key"
was = "old name"
"""


def test_every_line_comes_in_story_order_with_its_conditions_and_place():
    script = run("script", write(STORY)).output
    order = [
        "First words",
        "A question",
        "No key",
        "An answer",
        "A follow-up",
        "Afterwards",
        "Far <b>",
        "Last words",
        "a bent key",
    ]
    assert sorted(order, key=script.index) == order
    assert (
        "test.toml:24  ask.more.text  if seen != ''  if has('key')  if mood == 'calm'\n    A follow-up"
        in script
    )
    assert "ask.locked  if seen != ''  unless has('key')\n" in script
    assert all(words in script for words in ("    calm", "    cross"))
    assert not any(words in script for words in ("hidden word", "old name"))


WAYS = """
[vars]
n = 0
[scene.start]
next = "quay"
choice.walk = { text = "Walk", goto = "hall" }
choice.wait = { text = "Wait", say = "Time passes." }
choice.guess = { text = "Guess", then = [{ if = "n > 0", goto = "hall" }] }
choice.ask = { text = "Ask", choice.more.text = "More" }
[scene.start.choice.climb]
text = "Climb"
check = { skill = "athletics", difficulty = 12 }
success = "hall"
failure = { say = "You slip." }
cost.fall = { text = "Fall", goto = "shop" }
[scene.menu]
choice.pack = { text = "Pack", say = "Done." }
[scene.hall]
include = "menu"
choice.shop = { text = "Shop", call = "shop" }
choice.roam = { text = "Roam", goto = { draw = "road", else = "hall" } }
choice.look = { text = "Look", say = "Dust." }
[scene.shop]
choice.out = { text = "Out", return = true }
[scene.quay]
tags = "road"
ending = "end"
"""


@pytest.mark.parametrize(
    ("label", "leads"),
    [
        ("Walk", ["→ hall"]),
        ("Wait", ["→ quay"]),
        ("Guess", ["→ hall or quay"]),
        ("Ask", ["→ (more choices)"]),
        ("More", ["→ quay"]),
        ("Climb", ["success → hall", "failure → quay", "the cost fall → shop"]),
        ("Shop", ["→ shop (and back)"]),
        ("Roam", ["→ a scene tagged road, or else hall"]),
        ("Look", ["→ (stays here)"]),
        ("Pack", ["→ (back to the scene that offers it)"]),
        ("Out", ["→ (returns)"]),
    ],
)
def test_a_choice_is_followed_by_where_it_leads(label, leads):
    path = write(WAYS)
    assert "\n  ".join([f"    {label}", *leads]) + "\n\n" in run("script", path).output + "\n"
    assert f">{leads[-1]}<" in run("script", path, "--html").output


def test_the_page_keeps_text_as_text():
    assert (
        "Far &lt;b&gt;away&lt;/b&gt;, <code>{mood}</code>."
        in run("script", write(STORY), "--html").output
    )
