import json

import pytest

from tests.kit import play, problems, run, write


def scene(text, name="Bo"):
    return f"""
[vars]
n = 2
yes = true
no = false
empty = ""
[hero.h]
name = {json.dumps(name)}
[scene.start]
text = {json.dumps(text, ensure_ascii=False)}
choice.wait.text = "Wait, {{hero.name}}"
"""


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("  One\n  line.\n\n\n  Two.\n", "One line.\n\nTwo."),
        ("Sing:\n  > la\n  >   la\nDone\nnow.", "Sing:\nla\n  la\nDone now."),
        ("{{n}} is {n}", "{n} is 2"),
        ("{if n == 1}a{elif n == 2}b{if no}c{else}d{n}{end}{else}e{end}", "bd2"),
        ("a {if no}b{end} c", "a c"),
        ("a {if no}b{end}.", "a."),
        ("a\n{if no}b{end}\nc", "a c"),
        ("a\n\n{if no}b{end}\n\nc", "a\n\nc"),
        ("a\n{if yes}\nb\n{end}\nc", "a b c"),
        ("a\n{if no}\nb\n{else}\n\nc\n{end}", "a\n\nc"),
        ("*soft* and **strong** and ***both***", "soft and strong and both"),
        ("*{n} {if yes}across{end}*", "2 across"),
        ("2 * 3 * 4 is {2 * 3 * 4}", "2 * 3 * 4 is 24"),
        ("{'}'}{if 'a{' == 'a{'}!{end}", "}!"),
        ("it's {n}, isn't it {n}", "it's 2, isn't it 2"),
    ],
)
def test_text_is_laid_out(text, shown):
    assert play(scene(text)).types("look").text == shown


def read(text):
    """What a player is shown, with its emphasis as tags."""
    [passage] = play(scene(text)).game.send("look").passages
    shown = ""
    for span in passage.spans:
        text = f"<i>{span.text}</i>" if span.soft else span.text
        shown += f"<b>{text}</b>" if span.strong else text
    return shown


@pytest.mark.parametrize(
    "text",
    [
        "f***ing fool, d**n you",
        "f*** this s***, and sh*t on d*mn",
        "2*3*4 and (1+2)*(3+4)*(5+6) and 2*(3+4)*5",
        "б*я и х*р, 씨*놈 개*끼, कि*ता*ब",
        "a\n\n* * *\n\n***\n\n*****\n\nb",
        "Ale* and bread** are extra.\n\n*Not on Sundays.\n\n**Nor this.",
        'One (*) or two (*), as "*" or "*"',
        "$*#! and &*%!",
        "un*believ*able",
    ],
)
def test_asterisks_that_are_not_emphasis_are_shown_as_typed(text):
    assert read(text) == text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"\*knock\* *\*knock\** C:\dir", r"*knock* <i>*knock*</i> C:\dir"),
        ("***both***", "<b><i>both</i></b>"),
        ("**a *b*** *c **d***", "<b>a </b><b><i>b</i></b> <i>c </i><b><i>d</i></b>"),
        ("***a* b**", "<b><i>a</i></b><b> b</b>"),
        ("*you f***ing fool*, *oh f***!*", "<i>you f***ing fool</i>, <i>oh f***!</i>"),
        ("*Note: the *real* one", "*Note: the <i>real</i> one"),
        ("他说*你好*了，*「嗯」*吧", "他说<i>你好</i>了，<i>「嗯」</i>吧"),
        ("เขา*พูด*ว่า", "เขา<i>พูด</i>ว่า"),
        ("*안녕*이라고 **{hero.name}**는", "<i>안녕</i>이라고 <b>Bo</b>는"),
        ('l\'*épée*, "*\'Tis*"—*"so"*', 'l\'<i>épée</i>, "<i>\'Tis</i>"—<i>"so"</i>'),
        ("{n}*{n}*{n}", "2*2*2"),
        ("Axe{if yes}*{end}, bow{if yes}*{end}", "Axe*, bow*"),
        ("{if yes}*{end}a{if yes}*{end} {if no}b{else}*c*{end}", "<i>a</i> <i>c</i>"),
        ("{if yes}*a{else}b*{end}\n\nc", "<i>a</i>\n\nc"),
        ("> *a\n>  b*", "<i>a</i>\n <i>b</i>"),
    ],
)
def test_emphasis_falls_where_the_writer_meant_it(text, shown):
    assert read(text) == shown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("> +---+   +---+\n>   |  {n}  |", "+---+   +---+\n  |  2  |"),
        ("> a\n> ~\n> *~*\n> {empty}\n> ~ ~\n> {if yes}{end}\n> b", "a\nb"),
        ("> a\n>\n> b", "a\n\nb"),
        (">   ~ a ~ b   c", "  a b   c"),
        ("x\n{if no}> a{else}> b{end}\ny", "x\nb\ny"),
        ("{n} > 1, {if yes}2{end} > 1", "2 > 1, 2 > 1"),
    ],
)
def test_verse_keeps_its_spaces_and_a_line_that_shows_nothing_is_no_line(text, shown):
    assert read(text.replace("~", "{if no}- rope{end}")) == shown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("*soft ~* words *~ more* a *~* b", "<i>soft</i> words <i>more</i> a b"),
        ("*soft ~*.", "<i>soft</i>."),
        ("(~ late) [soon ~] (~ ~ x ~ ~)", "(late) [soon] (x)"),
        ("\"~ Go ~\" '~ on ~' “~ up ~” „~ da ~“ »~ so ~«", "\"Go\" 'on' “up” „da“ »so«"),
        ('He says {if no}softly {end}"go"{if no} again{end} now', 'He says "go" now'),
        ("Bo ~'s hat, l'~ épée, ¿~ qué ~?", "Bo's hat, l'épée, ¿qué?"),
        ("a ~—b—~ c — ~ d ~ — e {if no}x {end}— f", "a—b—c — d — e — f"),
        ("« ~ Quoi ~ ? » Toi {if no}aussi {end}!", "« Quoi ? » Toi !"),
        ("«\u00a0~ Quoi ~\u202f?\u00a0~»", "«\u00a0Quoi\u202f?\u00a0»"),
        ("有 ~ 个，~ Bo ~。「~ 好」", "有个，Bo。「好」"),
        ("はい\u3000~\u3000いいえ", "はい\u3000いいえ"),
        ("نعم ~، हाँ ~।", "نعم، हाँ।"),
        ("a {empty}, b {sequence |c}. d\n~.", "a, b. d."),
        ("a ~happy b~ c ~(d) ~-1", "a happy b c (d) -1"),
    ],
)
def test_a_tag_that_shows_nothing_leaves_the_spacing_a_writer_would_type(text, shown):
    assert read(text.replace("~", "{if no}x{end}")) == shown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (
            "他走了，\n  没有\n*回头*。\nBo说：\n“好……”\n“有\n{n}个”",
            "他走了，没有<i>回头</i>。Bo说：“好……”“有2个”",
        ),
        ("雨が\n{if no}また{end}\n降る", "雨が降る"),
        ("ฝน\nตก", "ฝนตก"),
        ("비가\n온다 「책」\n그리고", "비가 온다 「책」 그리고"),
        ("It says\n出口\nin red 🙂\n🙂", "It says 出口 in red 🙂 🙂"),
        (
            "\u3000雨だ。\n\n\u300010\u00a0km\u00a0\u00a0on",
            "\u3000雨だ。\n\n\u300010\u00a0km\u00a0\u00a0on",
        ),
        ("> a\u2028> b\u2029c\u2028d", "a\nb\n\nc d"),
    ],
)
def test_lines_join_as_their_script_does(text, shown):
    assert read(text) == shown


def test_a_name_over_two_lines_joins_as_its_script_does():
    assert play(scene("a", "山田\n太郎")).hero["name"] == "山田太郎"


@pytest.mark.parametrize("shape", ["{}", "{{n}}{}", "{{if yes}}{}{{end}}", "{{cycle a|{}}}"])
def test_a_text_too_long_to_play_is_refused_by_check(shape):
    path = write(scene(shape.format("x" * 100_001)))
    assert "error[too-large]: This is longer than 100,000 characters" in run("check", path).output


def test_a_text_of_the_longest_length_is_played():
    assert len(read("x" * 100_000)) == 100_000


def test_a_value_is_never_read_as_markup():
    name = "> *[bold]{gold}<b>=1+1*"
    player = play(scene("{hero.name}\n*waits*", name))
    assert player.option("wait")["text"] == f"Wait, {name}"
    for command in ("look", "sheet", "journal"):
        assert name in player.types(command).text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{if yes}a", "never closed"),
        ("a{end}", "no {if}"),
        ("{if yes}a{else}b{else}c{end}", "must be last"),
        ("{if yes}a{else if no}b{end}", "{elif"),
        ("{if yes}a{endif}", "{end}"),
        ("a { b", "{{"),
        ("a } b", "}}"),
        ("{}", "nothing"),
        ("red \x1b[31m", "control code"),
        ("{'\\x1b'}", "control code"),
        ("a\x0bb", "soft line break"),
        ("a\x0cb", "page break"),
        ("{Hello|Again}", "{sequence a|b}"),
        ("{Note: it's you.|It isn't!|}", "{else}"),
        ("{It's you.|It isn't!|}", "{sequence a|b}"),
        ("@{yes this|that}", "ChoiceScript"),
        ("{&a|b}", "Write {cycle"),
        ("{~a|b}", "Write {shuffle"),
        ("{n > 1: Many}", "Write {if"),
        ("{$n}", "name alone"),
        ("{yes || no}", '"or"'),
    ],
)
def test_a_mistake_in_a_template_is_named(text, said):
    [problem] = problems(write(scene(text)))
    assert (problem.code, said in problem.message) == ("syntax", True), problem.message


def test_conditions_nest_fifty_deep_and_no_deeper():
    assert play(scene("{if yes}" * 50 + "{n}" + "{end}" * 50)).types("look").text == "2"
    [problem] = problems(write(scene("{if yes}" * 51 + "{end}" * 51)))
    assert problem.code == "too-large"
