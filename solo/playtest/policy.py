"""A designer's rules for how to play. They narrow a prompt, and the bot decides what is left."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase

from attrs import evolve, frozen

from rules.names import fold, listed
from rules.prompts import CHOICE, FAULTS, Fault, Option, Prompt
from rules.schema import Code, Flaw, Test
from solo.adventure.keys import Keys, at_most_one
from solo.adventure.model import Adventure, Source
from solo.adventure.problems import Unplayable
from solo.loading.reader import Reader
from solo.loading.toml.documents import locate, parse
from solo.script.scope import suggestion
from solo.story.state import State

BEST_ODDS = "best_odds"  # stands for whichever options show the highest percentage


@frozen(kw_only=True, eq=False)
class Rule:
    """A `[[rule]]` table."""

    prompt: str
    if_: Test | None = None
    take: tuple[str, ...] = ()  # in order of preference
    avoid: tuple[str, ...] = ()

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        yield from at_most_one(keys, ("take", "avoid"), "Give each a rule of its own")

    def flaws(self) -> Iterable[Flaw]:
        if not self.take and not self.avoid:
            message = 'A rule needs some options, as in take = ["effort"] or avoid = ["counter"].'
            yield Flaw(Code.MISSING_KEY, message, "prompt")

    def leaves(self, prompt: Prompt, options: list[Option], scene: str) -> list[Option]:
        for name in self.take:
            if found := _named(name, prompt, options, scene):
                return found
        avoided = [each for name in self.avoid for each in _named(name, prompt, options, scene)]
        return [each for each in options if each not in avoided] if self.avoid else []


@frozen(kw_only=True, eq=False)
class PolicyFile:
    HINTS = dict.fromkeys(("prompt", "if", "take", "avoid"), "Begin each rule with [[rule]].")

    rule: tuple[Rule, ...]


@frozen(eq=False)
class Policy:
    rules: Mapping[str, Rule]  # in order, by where each is written: "file:line"
    barred: Collection[str] = ()  # options that are taken only if a rule asks for them

    def narrow(self, prompt: Prompt, state: State, applied: set[str]) -> Prompt:
        """Adds to `applied` the place of the rule that decided."""
        options = [option for option in prompt.options if not option.locked]
        allowed = [option for option in options if option.id not in self.barred]
        for place, rule in self.rules.items():
            if fold(rule.prompt) != prompt.kind or not _holds(place, rule, state):
                continue
            if left := rule.leaves(
                prompt, options if rule.take else allowed, (state.round or state.scene).place
            ):
                if rule.take or len(left) < len(allowed):
                    applied.add(place)
                return _with_only(prompt, left)
        return _with_only(prompt, allowed) if 0 < len(allowed) < len(options) else prompt

    def notices(
        self, applied: Collection[str], offered: Mapping[str, Collection[str]]
    ) -> Iterator[str]:
        """Of rules, and names in them, that did nothing. `offered` has each prompt's options."""
        for place, rule in self.rules.items():
            kind = fold(rule.prompt)
            if kind not in offered:
                hint = suggestion(kind, sorted(offered))
                why = f'no "{rule.prompt}" prompt came up. {hint}'.rstrip()
                yield f"{place}: this rule never applied: {why}"
                continue
            names = [*rule.take, *rule.avoid]
            unmet = [
                name
                for name in names
                if fold(name) != BEST_ODDS and not any(_fits(name, id_) for id_ in offered[kind])
            ]
            quoted = listed([f'"{name}"' for name in unmet], "or")
            hint = suggestion(unmet[0], sorted(offered[kind])) if unmet else ""
            why = f"no {kind} prompt offered {quoted}. {hint}".rstrip()
            if place not in applied:
                if len(unmet) < len(names):
                    why = "its if was false, an earlier rule decided, or it left no option."
                yield f"{place}: this rule never applied: {why}"
            elif unmet:
                yield f"{place}: {why}"


def read_rules(source: Source, adventure: Adventure) -> dict[str, Rule]:
    """Raises Unplayable."""
    document, reader = parse(source), Reader(adventure.scope, adventure.ruleset)
    read = None if document.problems else reader.read(PolicyFile, document.tables, (source.name,))
    if read is None or reader.flaws:
        raise Unplayable(document.problems + locate(reader.flaws, [document]))
    rules: dict[str, Rule] = {}
    for number, rule in enumerate(read.rule):
        place = f"{source.name}:{document.lines.line(('rule', number))}"
        rules[f"{place} (rule {number + 1})" if place in rules else place] = rule
    return rules


def _holds(place: str, rule: Rule, state: State) -> bool:
    try:
        return rule.if_ is None or rule.if_(state)
    except FAULTS as fault:
        raise Fault(f"the policy's rule at {place} failed: {fault}") from None


def _named(name: str, prompt: Prompt, options: list[Option], scene: str) -> list[Option]:
    if fold(name) == BEST_ODDS:
        return _best_odds(prompt, options)
    within = f"{scene}." if prompt.kind == CHOICE and "." in name else ""
    return [option for option in options if _fits(name, within + option.id)]


def _fits(name: str, option: str) -> bool:
    """`cost`, like `cost:*`, stands for every cost."""
    pattern, option = fold(name), fold(option)
    return fnmatchcase(option, pattern) or option.partition(":")[0] == pattern.removesuffix(":*")


def _best_odds(prompt: Prompt, options: list[Option]) -> list[Option]:
    previews = {option: prompt.preview(option.id) for option in options} if prompt.preview else {}
    odds = {each: seen.odds for each, seen in previews.items() if seen and seen.odds is not None}
    best = max(odds.values(), default=0)
    return [option for option in odds if odds[option] == best]


def _with_only(prompt: Prompt, options: Sequence[Option]) -> Prompt:
    ids = {option.id for option in options}
    default, advice = (each if each in ids else None for each in (prompt.default, prompt.advice))
    return evolve(prompt, options=options, default=default, advice=advice, unlisted=None)
