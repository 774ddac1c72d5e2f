"""An imported story says and does what it did in Twine."""

import pytest

from tests.authoring.twine.stories import harlowe, sugarcube

THERE = "\n:: There\nArrived.\n"


def shown(story):
    return story.play().text.split("\n\n", 1)[1].partition("\n\nThe end.")[0].strip()


@pytest.mark.parametrize(
    ("read", "link"),
    [
        *((read, link) for read in (harlowe, sugarcube) for link in ("[[on->There]]", "[[There<-on]]", "[[on|There]]")),
        (harlowe, '(link-goto: "on", "There")'),
        (harlowe, '(link: "on")[(go-to: "There")]'),
        (harlowe, '(link-reveal-goto: "on", "There")[(set: $a to 1)]'),
        (harlowe, 'on(click-goto: "on", "There")'),
        (harlowe, '|x>[on](click: ?x)[(goto: "There")]'),
        (harlowe, '(text-colour: red)+(link: "on")[(goto: "There")]'),
        (harlowe, '(set: $to to "There")(print: "[[on->" + $to + "]]")'),
        (sugarcube, '<<link "on" "There">><</link>>'),
        (sugarcube, "<<button [[on|There]]>><</button>>"),
        (sugarcube, '<<link "on">><<goto [[There]]>><</link>>'),
        (sugarcube, "<<choice [[on|There]]>>"),
        (sugarcube, "[[on|There][$a to 1]]"),
        (sugarcube, '<a data-passage="There">on</a>'),
        (sugarcube, '<<set $to to "There">>[[on|$to]]'),
    ],
)  # fmt: skip
def test_each_form_of_link_is_a_choice_whose_words_stay_in_the_prose(read, link):
    reader = read(f"Walk {link} slowly.{THERE}").play()
    assert reader.text.endswith("Walk on slowly.")
    assert reader.labels == ["on"]
    assert "Arrived." in reader.takes("on").text
    assert reader.ended


def test_links_on_the_last_lines_are_not_said_twice():
    reader = harlowe(f"1984.\n* [[a->There]]\n2. [[b->There]] | [[c->There]]{THERE}").play()
    assert reader.text.endswith("\n1984.")
    assert reader.labels == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("read", "markup", "text"),
    [
        (harlowe, "(set: $a to 2)(set: $a to it * 3)$a (put: $a - 1 into $a)$a", "6 5"),
        (harlowe, "(set: $a to 2)(if: $a is 1 or 2)[yes](else:)[no]", "yes"),
        (harlowe, "(set: $a to 4)(if: $a > 1 and < 3)[no] or (else:)[yes]", "or yes"),
        (harlowe, '(unless: $a is "x")[yes](set: $a to "x")', "yes"),
        (harlowe, '(set: $n to 2)(print: "a" + (str: $n) + "b")', "a2b"),
        (harlowe, '(set: $m to (dm: "hp", 3))(set: $m\'s hp to it - 1)(print: hp of $m)', "2"),
        (harlowe, '(set: $b to (a: "x", "y"))(set: $b to it - (a: "x") + (a: "z"))$b (print: $b\'s length)', "y, z 2"),
        (harlowe, '(set: $b to (a:))(if: "x" is not in $b)[none]', "none"),
        (harlowe, "(set: $a to 9)(print: (round: $a * 0.5)) (print: $a / $none)", "5 0"),
        (harlowe, "{a\nb}\\\nc `[d]` 2*3", "a bc [d] 2*3"),
        (harlowe, "a[b](if: true)[==c", "abc"),
        (harlowe, "(set: $who to 'Al')$who's hat", "Al's hat"),
        (harlowe, "$5 and _so_ on", "$5 and _so_ on"),
        (sugarcube, "<<set $a = 1; $b to $a + 1>><<set $a++>><<set $b *= 4>>$a $b", "2 8"),
        (sugarcube, '<<set _a to "x">><<switch _a>><<case "w" "x">>yes<<default>>no<</switch>>', "yes"),
        (sugarcube, "<<set $a to 3>><<if $a gte 4>>no<<else if !($a lt 3)>>yes<<endif>>", "yes"),
        (sugarcube, '<<set $a to 3>><<= $a > 2 ? "many" : "few">> <<- Math.clamp($a, 0, 1)>>', "many 1"),
        (sugarcube, "<<set $rat = {hp: 4}>><<set $foe = $rat>><<set $foe.hp -= 1>>$foe.hp $rat.hp", "3 4"),
        (sugarcube, "<<silently>>note<<set $a to 1>><</silently>>/* x */$a $$a @@color:red;b@@", "1 $a b"),
        (sugarcube, '<span title="a > b">x</span> &lt;y&gt; {z} http://a.b/c//d', "x <y> {z} http://a.b/c//d"),
        (sugarcube, "un//believ//able", "unbelievable"),
        (sugarcube, "<<set $if to 1, $True to 2, $true to 3>>$if$True$true", "123"),
    ],
)  # fmt: skip
def test_markup_shows_what_it_did(read, markup, text):
    story = read(markup)
    assert shown(story) == text
    assert story.listed == ""


def test_emphasis_is_kept():
    assert "*a* **b** *c* **d**" in harlowe("//a// ''b'' <em>c</em> **d**").toml


def test_a_condition_sees_the_value_from_before_a_later_set():
    story = harlowe("(if: $seen)[Old](else:)[New [[in->Start]]](set: $seen to true) [[x->Start]].")
    reader = story.play()
    assert "New" in reader.text
    assert "in" not in reader.takes("in").labels
    assert "Old" in reader.text


def test_a_revealing_link_is_taken_once_a_visit_and_offers_the_links_within_it():
    story = harlowe(
        '(if: not $key)[(link: "Dig")[(set: $key to true)A [[hole->Start]].] [[Leave->There]]]'
        + THERE
    )
    reader = story.play()
    assert reader.labels == ["Dig", "Leave"]
    assert reader.takes("Dig").labels == ["hole", "Leave"]
    assert "A hole." in reader.text


def test_a_goto_hides_what_follows_it():
    story = harlowe(
        '(set: $n += 1)(if: $n is 2)[(goto: "There")](set: $n += 0)Here [[x->Start]].' + THERE
    )
    reader = story.play()
    assert "Here" in reader.text
    assert "Here" not in reader.takes("x").text
    assert "Arrived." in reader.text


def test_a_goto_hides_what_is_above_it():
    story = harlowe(f'(set: $n += 1)Here [[x->Start]].(if: $n is 2)[(goto: "There")]{THERE}')
    reader = story.play()
    assert "Here" in reader.text
    assert reader.takes("x").text.startswith("Arrived.")


def test_a_passage_that_only_goes_on_shows_no_header_and_keeps_its_words_in_a_comment():
    story = sugarcube(f'A note.<<goto "There">>{THERE}:: PassageHeader\nTop.')
    assert shown(story) == "Top.\n\nArrived."
    assert "A note." in story.listed


def test_a_set_after_a_goto_runs_only_in_sugarcube():
    there = "\n:: There\nis $a"
    assert "is 1" in shown(harlowe('(set: $a to 1)(goto: "There")(set: $a to 2)' + there))
    assert "is 2" in shown(sugarcube('<<set $a to 1>><<goto "There">><<set $a to 2>>' + there))


def test_passages_that_go_round_wait_for_the_player():
    assert harlowe('(goto: "B")\n:: B\n(goto: "Start")').play().labels == ["Continue"]


def test_an_included_passage_is_written_once_and_brings_its_effects_and_links():
    story = harlowe(
        '(display: "Bar") [[B]] too\n:: B\nSo(display: "Bar")\n'
        ":: Bar\n (set: $n += 1)Turn $n.\nA [[door->There]] waits." + THERE
    )
    reader = story.play("B")
    assert reader.text.endswith("So Turn 2.\n\nA door waits.")
    assert reader.labels == ["door"]
    assert story.toml.count("waits") == 1


def test_a_passage_that_includes_itself_does_so_no_further():
    story = harlowe('Once(display: "Start")')
    assert shown(story) == "Once"
    assert "It includes itself" in story.listed


def test_a_widget_takes_its_arguments():
    story = sugarcube(
        '<<hi "Al">> <<hi "Bo">>\n:: W [widget]\n<<widget "hi">>Hi _args[0].<</widget>>'
    )
    assert shown(story) == "Hi Al. Hi Bo."


@pytest.mark.parametrize(
    ("read", "markup"),
    [
        (harlowe, '(either: "a", "b", "c")'),
        (harlowe, '(set: $x to (either: "a", "b", "c"))$x'),
        (harlowe, '(set: $x to (either: "a", "b", "c", "a", "b", "c"))$x'),
        (harlowe, '(set: $all to (a: "a", "b", "c"))(print: (either: ...$all))'),
        (harlowe, '(display: (either: "A", "B", "C"))\n:: A\na\n:: B\nb\n:: C\nc'),
        (harlowe, '(goto: (either: "A", "B", "C"))\n:: A\na\n:: B\nb\n:: C\nc'),
        (sugarcube, "<<switch random(2)>><<case 0>>a<<case 1>>b<<case 2>>c<</switch>>"),
        (sugarcube, "<<set $n to 3>><<set $x to random(1, $n)>><<if $x is 1>>a<<elseif $x is 2>>b<<elseif $x is 3>>c<</if>>"),
    ],
)  # fmt: skip
def test_a_random_pick_gives_one_option_and_can_give_each(read, markup):
    story = read(markup)
    seen = {
        tuple(line for line in story.play(seed=seed).text.split("\n") if len(line) == 1)
        for seed in range(25)
    }
    assert seen == {("a",), ("b",), ("c",)}


def test_going_back_returns_to_wherever_the_player_was():
    story = sugarcube("One [[Bag]] [[B]].\n:: B\nTwo [[Bag]].\n:: Bag\n<<return>>")
    assert "One" in story.play("Bag", "Return").text
    assert "Two" in story.play("B", "Bag", "Return").text


def test_a_variable_may_remember_the_passage_to_return_to():
    story = sugarcube(
        "One [[B]].\n:: B\nTwo [[Bag]].\n:: Bag [menu]\n[[Close|$return]]\n"
        ':: PassageReady\n<<if !tags().includes("menu")>><<set $return to passage()>><</if>>'
    )
    assert "Two" in story.play("B", "Bag", "Close").text


def test_the_player_can_type_and_pick():
    asked = harlowe('(set: $name to (prompt: "Who?", ""))Hello, $name.')
    assert "Hello, Ada." in asked.play("Who?", "Ada").text
    form = sugarcube(
        '<<listbox "$pet">><<option "Cat" 1>><<option "Dog" 2>><</listbox>>\n'
        '<<checkbox "$hat" false true>> A hat\n[[Go]]\n:: Go\n$pet $hat'
    )
    assert "2 true" in form.play("Choose: Dog", "Tick or untick: A hat", "Go").text


def test_a_story_ends_when_no_link_is_left():
    assert harlowe("(if: $never)[ [[There]] ]Stuck." + THERE).play().ended


def test_a_passage_that_only_starts_again_can_also_end():
    story = harlowe("[[Die]]\n:: Die\nDead. [[Start over->Start]]")
    assert story.play("Die", "End the story").ended


def test_a_number_that_doubles_itself_never_overflows():
    story = harlowe("(set: $n to ($n + 2) * $n + 1)[[x->Start]]")
    assert not story.play(*["x"] * 12).ended
