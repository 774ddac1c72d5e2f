"""Small adventures, each with the most wins that can be had, worked out with none of Solo's code."""

from collections import Counter
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

ENDS = '[scene.won]\nending = "win"\n[scene.lost]\nending = "loss"\n'
# The numbers that the sums below rely on. No roll is ever critical.
KAERNEST = """
[house_rules]
roll = { dice = 2, sides = 12, near_miss = 2, critical_margin = 30 }
effort = { advantage_price = 1, push_price = 1, push_adds = 1, most_pushes = 2 }
"""
D6 = """rules = "d6"
[house_rules]
roll = { sides = 6, tn = 4, explode = false }
stamina = { push_price = 2, push_dice = 1, exhausted_dice = 1, reactions = [] }
"""


class Puzzle(NamedTuple):
    body: str
    best: float


def scene(name, *lines, **choices):
    own = [f'choice.{key} = {{ text = "x", {keys} }}' for key, keys in choices.items()]
    return "\n".join([f"[scene.{name}]", *lines, *own, ""])


def kaernest(*scenes, hero="effort = 0", more=""):
    return f"{KAERNEST}{more}\n[hero.h]\n{hero}\n{''.join(scenes)}{ENDS}"


def wins_if(condition):
    return f'then = [{{ if = "{condition}", goto = "won" }}, {{ goto = "lost" }}]'


def check(need, success="won", failure="lost", counter="false"):
    terms = f'check = {{ skill = "lore", difficulty = {need} }}, counter = {counter}'
    return f'{terms}, success = "{success}", failure = "{failure}"'


@cache
def totals(dice):
    """The chance of each total of the best two d12."""
    ways = Counter(sum(sorted(faces)[-2:]) for faces in product(range(1, 13), repeat=dice))
    return {total: count / 12**dice for total, count in ways.items()}


def at_least(need, dice=2):
    return sum(chance for total, chance in totals(dice).items() if total >= need)


def best_of_check(need, effort, passed, failed):
    """Effort buys a third die before the roll, or up to two points after it."""

    def rolled(total, left):
        short = max(0, need - total)
        return max(passed(left - short), failed(left)) if short <= min(2, left) else failed(left)

    return max(
        sum(chance * rolled(total, effort - spent) for total, chance in totals(2 + spent).items())
        for spent in range(min(1, effort) + 1)
    )


def signpost():
    doors = {f"door{n}": wins_if(f"door == {n}") for n in (1, 2, 3)}
    start = scene("start", """enter = "door = roll('1d3')\"""", 'text = "{door}"', **doors)
    return Puzzle(kaernest(start, more="[vars]\ndoor = 0"), 1)


def two_signs():
    """Neither says anything by itself."""
    enter = """enter = ["a = roll('1d2')", "b = roll('1d2')"]"""
    start = scene("start", enter, same=wins_if("a == b"), other=wins_if("a != b"))
    return Puzzle(kaernest(start, more="[vars]\na = 0\nb = 0"), 1)


def sign_in_a_crowd():
    """There are far too many states to list, and one fact among them matters."""
    names = ["door", *(f"n{n}" for n in range(6))]
    enter = "enter = " + repr([f'{name} = roll("1d4")' for name in names])
    text = 'text = "' + "".join(f"{{{name}}}" for name in names) + '"'
    start = scene("start", enter, text, on='goto = "doors"', dawdle='goto = "doors"')
    doors = scene("doors", text, **{f"door{n}": wins_if(f"door == {n}") for n in (1, 2, 3, 4)})
    more = "[vars]\n" + "".join(f"{name} = 0\n" for name in names)
    return Puzzle(kaernest(start, doors, more=more), 1)


def row_of_signs():
    """Each has its own variable, which no longer matters once it is passed."""
    names = ["start", *(f"s{n}" for n in range(1, 9))]
    road = []
    for n in range(8):
        onward = f'goto = "{names[n + 1]}"'
        doors = {
            f"door{k}": f'then = [{{ if = "v{n} == {k}", do = "right += 1", {onward} }}, {{ {onward} }}]'
            for k in (1, 2, 3)
        }
        road.append(scene(names[n], f"""enter = "v{n} = roll('1d3')\"""", **doors))
    more = "[vars]\nright = 0\n" + "".join(f"v{n} = 0\n" for n in range(8))
    return Puzzle(kaernest(*road, scene("s8", wins_if("right >= 7")), more=more), 1)


def deadly_cost():
    """The cost that is listed first loses the game."""
    costs = 'cost.life = { text = "x", weight = 2, goto = "lost" }, cost.hat = { text = "y", weight = 2 }'
    return Puzzle(kaernest(scene("start", go=f"{check(14)}, {costs}")), at_least(12))


def counter_offer():
    """The referee asks for the key, and the player must think of offering the lamp."""
    more = 'bargain.kinds = ["item"]\nbargain.fits.mental = ["item"]\n[item.key]\nname = "k"\nweight = 2\n[item.lamp]\nname = "l"\nweight = 3'
    start = scene("start", go=check(14, "door", counter="true"))
    hero = 'effort = 0\nitems = ["key", "lamp"]'
    body = kaernest(start, scene("door", wins_if("has('key')")), hero=hero, more=more)
    return Puzzle(body, at_least(12))


def late_reward():
    """Only `chose` remembers the first choice, ten scenes later."""
    start = scene("start", rope='goto = "s0"', cake='goto = "s0"', nap='goto = "s0"')
    road = [scene(f"s{n}", a=f'goto = "s{n + 1}"', b=f'goto = "s{n + 1}"') for n in range(10)]
    climb = f"""if = "chose('start.cake')", {check(8)}"""
    return Puzzle(kaernest(start, *road, scene("s10", climb=climb, leap=check(16))), at_least(8))


def long_lock():
    """Chance opens it once in 6,561 games, and there is an easy way to win more than half."""
    start = scene("start", lock='goto = "s0"', force=check(12))
    dials = [
        scene(
            f"s{n}",
            **{
                f"to{k}": f'do = "right += {int(k == n * n % 3)}", goto = "s{n + 1}"'
                for k in range(3)
            },
        )
        for n in range(8)
    ]
    body = kaernest(start, *dials, scene("s8", wins_if("right == 8")), more="[vars]\nright = 0")
    return Puzzle(body, 1)


def when_to_stop():
    """A 1 loses all. The pot must then match a d30."""

    @cache
    def best(pot):
        rolling = sum(best(pot + face) for face in range(2, 7)) / 6 if pot < 30 else 0
        return max(min(1, pot / 30), rolling)

    roll = """do = "die = roll('1d6')", then = [{ if = "die == 1", goto = "lost" }, { do = ["pot += die", "die = 0"], goto = "start" }]"""
    stop = f"""do = "die = roll('1d30')", {wins_if("pot >= die")}"""
    start = scene("start", roll=roll, stop=stop)
    return Puzzle(kaernest(start, more="[vars]\npot = 0\ndie = 0"), best(0))


def saved_effort():
    """Three checks that decide nothing come before the one that decides all."""
    road = [scene(a, go=check(15, b, b)) for a, b in (("start", "b"), ("b", "c"), ("c", "last"))]
    body = kaernest(*road, scene("last", go=check(17)), hero="effort = 2")
    return Puzzle(body, best_of_check(17, 2, lambda _: 1, lambda _: 0))


def shared_effort():
    """Every check must be passed."""
    needs = 9, 13, 11

    @cache
    def best(number, effort):
        if number == len(needs):
            return 1
        return best_of_check(
            needs[number], effort, lambda left: best(number + 1, left), lambda _: 0
        )

    names = "start", "b", "c", "won"
    road = [scene(names[n], go=check(need, names[n + 1])) for n, need in enumerate(needs)]
    return Puzzle(kaernest(*road, hero="effort = 3"), best(0, 3))


def flashback():
    """One flashback gives the die and spoils the ending. The other only gives the die."""
    pasts = 'prepared.bribe = { text = "x", effort = 0 }, prepared.theft = { text = "y", effort = 0, do = "wanted = true" }'
    start = scene("start", go=f"{check(15, 'gate')}, {pasts}")
    body = kaernest(start, scene("gate", wins_if("not wanted")), more="[vars]\nwanted = false")
    return Puzzle(body, at_least(15, 3))


def shop():
    """The best thing for its price is not in the best basket, and one can browse for ever."""
    wares = {"helm": (6, 9), "boots": (5, 7), "cloak": (5, 7), "charm": (3, 2), "ale": (1, 0)}
    buy = {
        name: f"""if = "hero.coin >= {price} and not has('{name}')", do = ["hero.coin -= {price}", "give('{name}')"]"""
        for name, (price, _) in wares.items()
    }
    power = " + ".join(f"{worth} * has('{name}')" for name, (_, worth) in wares.items())
    leave = f"""do = "die = roll('1d20')", {wins_if(f"{power} >= die")}"""
    more = "[vars]\ndie = 0\n" + "".join(f'[item.{name}]\nname = "x"\n' for name in wares)
    start = scene("start", **buy, browse='goto = "start"', leave=leave)
    baskets = product(*([(0, 0), ware] for ware in wares.values()))
    best = max(sum(w for _, w in each) for each in baskets if sum(p for p, _ in each) <= 10)
    return Puzzle(kaernest(start, hero="effort = 0\ncoin = 10", more=more), best / 20)


def against_the_clock():
    """Each try at a ward costs a tick, and there is time for four. Two wards are needed."""
    more = '[vars]\nwards = 0\n[clock.dawn]\nname = "Dawn"\nsize = 5\nfull.goto = "lost"'
    ward = """do = "tick('dawn')", retry = true, counter = false, check = { skill = "lore", difficulty = 13 }, success = { do = "wards += 1" }, failure = { say = "No." }"""
    start = scene("start", ward=ward, go=f'if = "wards >= 2", {check(2)}', run=check(18))

    def best(tries, wards):
        if wards >= 2 or not tries:
            return 1 if wards >= 2 else at_least(18)
        odds = at_least(13)
        return odds * best(tries - 1, wards + 1) + (1 - odds) * best(tries - 1, wards)

    return Puzzle(kaernest(start, more=more), best(4, 0))


def d6_stamina():
    """Pushing twice leaves the hero Exhausted, so the idle climb must go without."""

    def climb(needed, success, failure):
        terms = f'check = {{ attribute = "brawn", successes = {needed} }}'
        return f'{terms}, success = "{success}", partial = "{success}", failure = "{failure}"'

    hero = "[hero.h]\npoint_buy = false\nattributes = { brawn = 3, agility = 1, vigor = 1 }\n"
    body = D6 + hero + scene("start", go=climb(3, "b", "b")) + scene("b", go=climb(3, "c", "c"))
    body += scene("c", go=climb(2, "won", "lost")) + ENDS
    return Puzzle(body, sum(comb(4, hits) for hits in (2, 3, 4)) / 2**4)


def d6_heavy_blow():
    """Only the move gets through the door's Armor, and there are two rounds to break it."""
    body = f"""{D6}
fight.most_rounds = 2
fight.critical_dice = 0
moves.heavy_blow = {{ stamina = 1, damage = 20, attack = {{ reach = "engaged" }} }}
[hero.h]
point_buy = false
attributes = {{ brawn = 2, agility = 3, vigor = 3 }}
moves = ["heavy_blow"]
armor = 20
[foe.door]
name = "the door"
morale = "fearless"
armor = 15
attributes = {{ brawn = 1, agility = 1, vigor = 1 }}
[scene.start]
fight = {{ foes = ["door"], range = "engaged" }}
victory = "won"
defeat = "lost"
"""
    return Puzzle(body + ENDS, 1 - (1 / 2) ** 4)


PUZZLES = [
    signpost,
    two_signs,
    sign_in_a_crowd,
    row_of_signs,
    deadly_cost,
    counter_offer,
    late_reward,
    long_lock,
    when_to_stop,
    saved_effort,
    shared_effort,
    flashback,
    shop,
    against_the_clock,
    d6_stamina,
    d6_heavy_blow,
]
