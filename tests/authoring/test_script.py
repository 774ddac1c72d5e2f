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


def test_the_page_keeps_text_as_text():
    assert (
        "Far &lt;b&gt;away&lt;/b&gt;, <code>{mood}</code>."
        in run("script", write(STORY), "--html").output
    )
