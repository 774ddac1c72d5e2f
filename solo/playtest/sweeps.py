"""Reading a `--sweep` as the variants of a plan."""

from attrs import evolve

from rules.names import fold
from solo.adventure.model import Source
from solo.loading.toml import write
from solo.playtest.spans import numbers_in
from solo.playtest.study import Plan, setting_for
from solo.playtest.tweaks import entries, entry_called
from solo.story.errors import WrongOptions

MOST_VARIANTS = 50

_HOW = (
    "Write --sweep like effort.most=4,6,8 or hero.stealth=1..5, or like hero.sword for a game "
    "without a thing and with it."
)
_TRUTHS = {"false": False, "true": True, "without": False, "with": True}


def swept(plan: Plan, sweep: str) -> dict[str, Plan]:
    key, _, written = (part.strip() for part in sweep.partition("="))
    values = _values(written or "false,true")
    if fold(key).startswith("hero."):
        return _of_hero(plan, key, values)
    if not key or not written:
        raise WrongOptions(_HOW)
    *tables, last = key.split(".")
    header = f"[{'.'.join(map(write.key_of, ['house_rules', *tables]))}]"
    return {
        _name(key, value): with_rules(plan, Source("--sweep", write.table(header, {last: value})))
        for value in values
    }


def with_rules(plan: Plan, source: Source) -> Plan:
    return evolve(plan, extras=evolve(plan.extras, more_rules=source))


def _values(written: str) -> list[int | str]:
    values: list[int | str] = []
    for part in (part.strip() for part in written.split(",")):
        if numbers := numbers_in(part, MOST_VARIANTS):
            values += numbers
        elif part[:1].isalpha():
            values.append(_TRUTHS.get(fold(part), part))
        else:
            raise WrongOptions(_HOW)
        if len(values) > MOST_VARIANTS:
            raise WrongOptions(f"A sweep takes at most {MOST_VARIANTS} values.")
    if len(set(values)) < len(values):
        raise WrongOptions("That sweep has the same value more than once.")
    return values


def _of_hero(plan: Plan, key: str, values: list[int | str]) -> dict[str, Plan]:
    adventure = setting_for(plan).adventure
    if any(fold(key) == f"hero.{each.table}" for each in entries(adventure) if each.is_listed):
        # As in hero.items=sword,bow: with none of them, and then with each.
        names = [str(value) for value in values if value != "none"]
        if not all(isinstance(value, str) for value in values):
            raise WrongOptions(f"Name some to try, as in {key}=one,another.")
        things = {name: entry_called(adventure, f"{key}.{name}") for name in names}
        none = tuple((entry, 0) for entry in things.values())
        return {f"{key}=none": evolve(plan, hero_tweaks=none)} | {
            f"{key}={name}": evolve(plan, hero_tweaks=(*none, (entry, 1)))
            for name, entry in things.items()
        }
    entry, variants = entry_called(adventure, key), {}
    for value in values:
        if isinstance(value, str) or (isinstance(value, bool) and not entry.is_listed):
            takes = "true, false or a number" if entry.is_listed else "numbers, as in 1..3"
            raise WrongOptions(f"In a sweep, {key} takes {takes}.")
        variants[_name(key, value)] = evolve(plan, hero_tweaks=((entry, int(value)),))
    return variants


def _name(key: str, value: int | str) -> str:
    return f"{key}={str(value).lower() if isinstance(value, bool) else value}"
