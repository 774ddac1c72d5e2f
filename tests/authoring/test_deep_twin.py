"""The deep check against a twin that merges almost nothing, on small random adventures."""

from collections import Counter
from random import Random

from rules.dice import Dice
from rules.prompts import CHOICE, ENDED
from solo.adventure.model import Source
from solo.adventure.reach import distances, graph_of
from solo.authoring.deep.check import Extent, deep_check
from solo.loading.load import load_sources
from solo.story.always import broken_always
from solo.story.errors import StoryError
from solo.story.state import new_state
from solo.story.story import Story
from tests.kit import HEADER

MOST_STATES = 400
TESTS = [
    *("flag", "not flag", "up >= 2", "up == 1", "up % 2 == 0", "die == 2", "die < 3", "level > 0"),
    *("level == die", "has('key')", "not has('key')", "visits('s1') > 1", "chose('start.c0')"),
    *("clock('bell') == 1", "word == 'yes'", "word != 'no'", "along('ada')", "hero.coin > 0"),
]
EFFECTS = [
    *("flag = true", "flag = false", "flag = up > 1", "up += 1", "up = 0", "die = roll('1d3')"),
    *("level = min(level + 1, 2)", "level = die", "take('key')", "take('key'); give('key')"),
    *("tick('bell')", "reset('bell')", "word = table('omen')", "join('ada')", "part('ada')"),
    *("hero.coin = level", "hero.coin -= 1", "die = roll('2d2')"),
]


def random_adventure(seed):
    chance = Random(seed)
    pick, maybe = chance.choice, lambda odds, text: [text] * (chance.random() < odds)
    tests, effects = chance.sample(TESTS, 4), chance.sample(EFFECTS, 5)
    scenes, forward = ["start", "s1", "s2"], chance.random() < 0.4

    def test():
        return pick(
            [pick(tests)] * 3 + [f"{pick(tests)} {op} {pick(tests)}" for op in ("and", "or")]
        )

    def way(at):
        onward = [*scenes[at + 1 if forward else 0 :], "end"]
        rare = maybe(0.1, "return = true") + maybe(0.5, 'goto = { draw = "card", else = "end" }')
        branches = f'{{ if = "{test()}", goto = "{pick(onward)}" }}' + pick(
            ["", f', "{pick(onward)}"']
        )
        gotos = [f'goto = "{pick(onward)}"' for _ in range(4)]
        return pick([*gotos, *rare, f"then = [{branches}]", 'call = "aside"', 'say = "{up}"'])

    def choice(at, number):
        keys = ['text = "C"', way(at), *maybe(0.6, f'do = "{pick(effects)}"')]
        keys += maybe(0.4, f'{pick(["if", "needs"])} = "{test()}"')
        keys += maybe(0.1, "once = true") + maybe(0.05, 'ask = "word"')
        return f"choice.c{number} = {{ {', '.join(keys)} }}"

    lines = maybe(0.15, f'always = "{test()} or {test()}"')
    lines += ['[vars]\nflag = false\nup = 0\ndie = 1\nlevel = 0\nword = ""\n[item.key]\nname = "K"']
    lines += ['[person.ada]\nname = "A"\n[hero.h]\nname = "H"', *maybe(0.5, 'items = "key"')]
    lines += ['[table.omen]\nname = "O"\nrows = ["no", "{if flag}yes{else}perhaps{end}"]']
    lines += [
        '[clock.bell]\nname = "B"\nsize = 2',
        *maybe(0.5, f'full = "{pick([*scenes, "end"])}"'),
    ]
    for at, name in enumerate(scenes):
        lines += [f"[scene.{name}]", *maybe(0.2, f'enter = "{pick(effects)}"')]
        lines += maybe(0.05, 'text = "{6 / (level - 2)}"') + maybe(0.3, 'else = "end"')
        lines += maybe(0.1 * (at < 2), 'include = "s2"') if at == 1 else []
        lines += [choice(at, number + 3 * at) for number in range(pick([2, 3]))]
    lines += [
        f'[scene.aside]\nchoice.back = {{ text = "B", do = "{pick(effects)}", return = true }}'
    ]
    lines += [f'[scene.k1]\ntags = "card"\nif = "{test()}"\ngoto = "{pick(["s2", "end"])}"']
    lines += [f'[scene.k2]\ntags = "card"\nonce = true\nenter = "{pick(effects)}"\ngoto = "s2"']
    return load_sources(
        [Source("a.toml", HEADER + "\n".join([*lines, '[scene.end]\nending = "win"']))]
    )


class Undecided(Exception):
    pass


class Listed(Dice):
    """Takes each face and draw from a list, and says how many there could be when it runs out."""

    def __init__(self, script):
        super().__init__(0)
        self.script = list(script)

    def pick(self, throw, count, shares=()):
        if not self.script:
            raise Undecided(count)
        return self.script.pop(0)

    def roll(self, throw, count, sides, *_, **__):
        yield from ()
        return tuple([self.pick(throw, sides) + 1 for _ in range(count)])


def whole(state):
    """All of a state, but that past what any test names, a number is only odd or even."""
    variables = {**state.vars, "up": min(state.vars["up"], 4 + state.vars["up"] % 2)}
    variables["word"] = state.vars["word"] in ("yes", "no") and state.vars["word"]
    counts = [min(state.count(place), 2) for place in ("s1", "start.c0", "k2")]
    once = [c.place for s in state.adventure.scenes.values() for c in s.choice.values() if c.once]
    used, calls = [bool(state.count(place)) for place in once], [c.scene.id for c in state.calls]
    return repr(
        (state.scene.id, calls, variables, counts, used, state.hero, state.ticks, state.rung)
    )


def outcomes(adventure, start):
    """Each state that one move leads to, or None for a fault."""
    options = Story(start.fork(Dice(0))).prompt.options if start else ()
    waiting = [(option.id, ()) for option in options if not option.locked] or [(None, ())]
    for answer, script in waiting:
        dice = Listed(script)
        try:
            story = Story(start.fork(dice) if start else new_state(adventure, dice))
            if answer:
                story.answer(answer)
            if story.prompt.kind not in (CHOICE, ENDED):
                story.answer(["yes", "no", "other"][dice.pick("", 3)])
            yield story.state
        except Undecided as undecided:
            if len(script) > 8:
                raise
            waiting += [(answer, (*script, each)) for each in range(undecided.args[0])]
        except StoryError:
            yield None


def truth(adventure):
    """The codes that apply, and the states that are locked."""
    states, edges, codes, waiting = {"start": None}, [], set(), ["start"]
    for key in waiting:
        for state in outcomes(adventure, states[key]):
            codes |= {"fails"} if state is None else {"always"} if broken_always(state) else set()
            target = "out" if state is None or state.ending else whole(state)
            edges.append((target, key))
            if target != "out" and states.setdefault(target, state) is state:
                waiting.append(target)
        if len(waiting) > MOST_STATES:
            raise Undecided
    locked = states.keys() - distances(graph_of(edges), ["out"]).keys()
    return codes | ({"soft-lock"} if locked else set()), locked


def compare(seed):
    """The codes that both found, or None if the adventure is too large for the twin."""
    adventure = random_adventure(seed)
    try:
        codes, locked = truth(adventure)
    except Undecided:
        return None
    found = deep_check(adventure, 120)
    reported = {problem.code for problem in found.problems}
    assert reported == codes if found.extent is Extent.ALL else set() < reported <= codes, seed
    assert found.doubts == (), seed
    for replay in [problem.replay for problem in found.problems if problem.code == "soft-lock"]:
        story = Story.start(adventure, Dice(replay.seed, replay.rolls))
        for answer in replay.answers:
            story.answer(answer)
        assert whole(story.state) in locked, seed
    return codes


def test_the_deep_check_finds_just_what_a_search_of_whole_states_finds():
    results = [codes for seed in range(60) if (codes := compare(seed)) is not None]
    met = Counter(code for codes in results for code in codes or ["clean"])
    assert met.keys() == {"clean", "soft-lock", "fails", "always"}
