"""In each adventure here, `#!` marks the line that a problem should name."""

import pytest

from tests.kit import HEADER, problems, write

END = '\n[scene.start]\nending = "win"\n'
CHOICE = '[scene.start.choice.go]\ntext = "Go"\n'
CHECK = CHOICE + "success = {}\nfailure = {}\n"


def only_problem(body, header=HEADER):
    path = write(body, header)
    marked = path.read_text("utf-8")
    line = next(n for n, text in enumerate(marked.split("\n"), 1) if "#!" in text)
    path.write_text(marked.replace("#!", ""), "utf-8")
    [problem] = problems(path)
    assert (problem.file, problem.line) == (str(path), line), problem
    return problem


@pytest.mark.parametrize(
    ("body", "code", "said"),
    [
        (CHOICE + 'goto = "strat" #!', "unknown-name", 'Did you mean "start"?'),
        (CHOICE + 'goto = "start." #!', "unknown-name", '"start"'),
        (CHOICE + "once\u00a0= true #!", "syntax", "U+00A0"),
        (CHOICE + 'gotoo = "start" #!', "unknown-key", '"goto"'),
        ('[scene.start.choice.go]\ntxet = "Go" #!', "unknown-key", '"text"'),
        ("[scene.start.choice.go] #!\nonce = true", "missing-key", "text"),
        (CHOICE + 'once = "false" #!', "wrong-type", "Remove the quotes"),
        (CHOICE + 'goto = "start"\ncall = "start" #!', "duplicate", "one way"),
        (CHOICE + 'success = "start" #!', "missing-key", "check"),
        (CHOICE + 'locked = "No" #!', "missing-key", "needs"),
        (CHOICE + 'plays = "love" #!', "unknown-name", "drive"),
        (
            CHOICE + 'success = {}\ncheck = { skill = "lore", difficulty = 9 } #!',
            "missing-key",
            "failure",
        ),
        (CHECK + 'check = {\nskill = "lor", #!\ndifficulty = 9 }', "unknown-name", '"lore"'),
        (
            CHECK + 'check = { skill = "lore",\ndifficulty = "modrate" } #!',
            "unknown-name",
            '"moderate"',
        ),
        (CHECK + 'check = { skill = "lore", difficulty = 2.9 } #!', "wrong-type", "fraction"),
        (CHECK + 'check = { skill = "lore" } #!', "missing-key", "difficulty"),
        (CHECK + 'check = { skill = "lore", against = "nobody" } #!', "unknown-name", "foe"),
        (
            CHECK
            + 'check = { skill = "lore", against = 1, minor = [\n"a",\n{ if = "true" }, #!\n] }',
            "missing-key",
            "text",
        ),
        ('[cost.c]\ntext = "C"\nweight = 4 #!' + END, "wrong-type", "1 to 3"),
        ('[cost.c]\ntext = "C"\ncall = "start" #!' + END, "unknown-key", "cannot call"),
        ('[scene.start] #!\ntext = "Hello"', "dead-end", "ending"),
        ('[scene.start]\nending = "wim" #!', "unknown-name", '"win"'),
        ('[scene.start]\nending = "win"\ndo = "x = 1" #!', "unknown-key", "enter"),
        ('[scene.start]\nending = "win"\ngoto = "start" #!', "duplicate", "ending"),
        (END + '[scene.Start] #!\nending = "win"', "duplicate", "test.toml:5"),
        (END + '[scene.start] #!\ntitle = "Again"', "duplicate", "test.toml:5"),
        (END + 'text = "a"\ntext = """ #!\nb"""', "duplicate", "test.toml:7"),
        (CHOICE + '[scene.start.choice.GO] #!\ntext = "Go"', "duplicate", "test.toml:5"),
        (END + '[scenes.other] #!\nending = "win"', "unknown-key", '"scene"'),
        (END + '[[item]] #!\nname = "x"', "wrong-type", "[item.some_id]"),
        (END + "[vars]\nrate = 1.5 #!", "wrong-type", "fraction"),
        (END + "[vars]\nclass = 1 #!", "syntax", "meaning of its own"),
        (END + "[vars]\nmy-gold = 1 #!", "syntax", "letters, digits"),
        (END + "[hero.h.skills]\nsteath = 1 #!", "unknown-name", '"stealth"'),
        (END + "[hero.h]\nbirth_month = 13 #!", "wrong-type", "1 to 12"),
        (END + '[hero.h]\nitems = ["bow",\n"swrod"] #!', "unknown-name", '"sword"'),
        (END + '[hero.h]\nname = "\\e[2J" #!', "syntax", "control code"),
        (END + '[drive.d]\ntext = "D"\nkind = "loyality" #!', "unknown-name", '"loyalty"'),
        ('rules = "karnest" #!' + END, "unknown-name", '"kaernest"'),
        ("format = 2 #!" + END, "wrong-type", "newer"),
        (
            END + 'text = """\nOne.\n\nTwo \\\n  lines, \\"q\\"\\n.\n{oops} #!\n"""',
            "unknown-name",
            "oops",
        ),
        (END + "text = '''One.\n{if true} #!\nTwo.'''", "syntax", "never closed"),
        (END + 'enter = """\nrepair()\nrepiar() #!\n"""', "unknown-name", '"repair"'),
        (END + 'enter = [\n"repair()",\n"repiar()", #!\n]', "unknown-name", '"repair"'),
        (CHOICE + "then = " + "[{ then = " * 60 + "[]" + " }]" * 60 + " #!", "too-large", "50"),
        (CHOICE + "then = " + "[" * 5000 + "]" * 5000 + " #!", "too-large", "deeply"),
        (END + "[vars]\nx = " + "9" * 5000 + " #!", "too-large", "too long"),
    ],
)
def test_a_problem_has_its_line_code_and_fix(body, code, said):
    problem = only_problem(body)
    assert (problem.code, said in problem.message) == (code, True), problem


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (CHOICE + 'say = "He says "halt" and waits." #!', "three quotes"),
        (CHOICE + 'say = ""Halt," he says." #!', "three quotes"),
        (CHOICE + 'then = { say = "He says "halt"", goto = "start" } #!', "three quotes"),
        (CHOICE + "say = 'It's late' #!", "three quotes"),
        (CHOICE + 'say = "One line#!\nand another."', '"""'),
        ('[scene.start]\ntext = """ #!\nRain.\n\n' + CHOICE, "never closed"),
        (
            '[scene.start]\ntext = """ #!\nRain.\ngoto = "b"\n[scene.b]\ntext = """\nSun.\n"""\nending = "win"',
            "never closed",
        ),
        (
            '[scene.start]\nchoice.go = { text = "Go" }\n[scene.start.choice.go.cost.x] #!\ntext = "X"',
            "inside { } on line 6",
        ),
        (
            '[scene.start]\nchoice.go = { text = "Go" }\nchoice.go.once = true #!',
            "inside { } on line 6",
        ),
        (CHOICE + "say = “Hello” #!", "curly"),
        (CHOICE + 'say = "Hello”#!', "curly"),
        (CHOICE + "goto = start #!", "quotes"),
        (CHOICE + "once = True #!", "small letters"),
        (CHOICE + "once = #!", "no value"),
        (CHOICE + 'say = "C:\\dos" #!', "backslash"),
        (CHOICE + "Some prose that lost its key. #!", "key ="),
        (
            CHOICE + 'then = { say = "a", #!\ngoto = "start"\n[scene.b]\nending = "win"',
            "never closed",
        ),
        (CHOICE + 'then = { say = "a" goto = "start" } #!', "comma"),
        (END + '[scene.far bank] #!\nending = "win"', "header"),
    ],
)
def test_tomls_own_errors_are_put_in_a_writers_terms(body, said):
    problem = only_problem(body)
    assert (problem.code, said in problem.message) == ("syntax", True), problem


def test_an_adventure_needs_its_header():
    assert only_problem("#!" + END, header="").code == "missing-key"
    assert "start" in only_problem('[adventure] #!\nid = "a"\ntitle = "A"' + END, header="").message


def test_all_problems_come_in_one_run_even_past_broken_toml():
    found = problems(
        write("""
        [scene.start]
        text = "{one} and {two}"
        goto = "broken"
        [scene.broken]
        text = "a "quote" here"
        goto = "start"
        [scene.other]
        goto = "nowhere"
        colour = "red"
        [scene.last]
        text = unquoted
    """)
    )
    assert [(problem.line, problem.code) for problem in found] == [
        (6, "unknown-name"),
        (6, "unknown-name"),
        (9, "syntax"),
        (12, "unknown-name"),
        (13, "unknown-key"),
        (15, "syntax"),
    ]
