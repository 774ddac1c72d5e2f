"""A fight at the table, from a short line such as `2 bandits, a wolf with watchman at far`."""

import re
from collections.abc import Iterable, Iterator

from attrs import define, evolve, field

from rules.dice import percent
from rules.events import Event, Ruled, Words
from rules.fight_events import Course, Fought, Out
from rules.fight_terms import Entrant, FightEnd, FightTerms
from rules.names import listed, sentence
from rules.prompts import Procedure, Refused
from rules.schema import ref
from rules.spelling import plain
from solo.loading.load import read_value
from solo.script.plurals import company
from solo.story.notebook import FOE, PERSON
from solo.story.state import State
from solo.table import referee
from solo.table.attempts import OpenStakes, concerned
from solo.table.casting import Casting, take_count
from solo.table.deeds import AS_STORY, Deed, advise
from solo.table.finding import named_in
from solo.table.nouns import ranks

HOPELESS = 0.1  # the chance that a blow does any harm
TOGETHER, ALONE = "together", "alone"
_ANYONE = ref(FOE, PERSON)
_PARTS = re.compile(
    rf"(.*?)(?:,? with (.*?))?(?:,? at (\w+)(?: range)?)?(?:,? ({TOGETHER}|{ALONE}))?\.?", re.I
)
_OUTCOMES = {
    FightEnd.VICTORY: "You win.",
    FightEnd.DEFEAT: "You lose.",
    FightEnd.FLED: "You get away.",
}


@define(eq=False)
class Engaged(Event):
    """How a journal in prose begins a fight that is now over."""

    kind = "engaged"
    opening: str
    outcome: str = field(eq=False)  # for a recap

    def words(self) -> Iterable[Words]:
        return ()


def with_companions(state: State, line: str) -> str:
    """The line to be saved. It says that they join in, since a saved line must keep its meaning."""
    is_said = ALONE in line.split() or line.endswith(TOGETHER)
    return f"{line.rstrip('.')} {TOGETHER}" if state.hero.party and not is_said else line


def fight(state: State, line: str) -> Deed:
    casting = Casting(state)
    table = _fight_table(casting, plain(line))
    terms = read_value(casting.trial().known, state.ruleset.declares.fight, table)

    def battle() -> Procedure[None]:
        casting.bring_in()
        _warn(state, terms)
        end = yield from state.ruleset.fight(state, terms, OpenStakes(state))
        beside = f", with {_party(state, terms.allies)} beside you" if terms.allies else ""
        opening = f"You fight {_party(state, terms.foes)}{beside}."
        course = next((e.told for e in reversed(state.events) if isinstance(e, Fought)), None)
        state.events.append(Engaged(opening, _OUTCOMES[end]))
        _aftermath(state, course or Course())
        foes = concerned(state, (each.who for each in terms.foes))
        state.notebook.fortune += 1 if end is FightEnd.VICTORY else -1
        if end is not FightEnd.VICTORY:
            referee.propose(state, referee.FALL if end is FightEnd.DEFEAT else referee.MISS, foes)

    return battle


def _warn(state: State, terms: FightTerms) -> None:
    """Of a foe whom the hero's best plain attack, from here or at close quarters, seldom hurts."""
    bands = {terms.range, next(iter(state.known.scope.ids("range")))}
    for foe in {each.who: each for each in terms.foes}.values():
        duels = (evolve(terms, foes=(foe,), allies=(), range=band) for band in bands)
        attacks = (each for duel in duels for each in state.ruleset.first_attacks(state, duel))
        hits = (each.spread.hits for each in attacks if each.by_hero)
        harm = max((sum(own.values()) - own.get(0, 0) for own in hits), default=1)
        if harm < HOPELESS:
            name = state.profile(foe.who).name
            warning = (
                f"You can hardly hurt {name}: {percent(harm)} a blow. You may do better to flee."
            )
            state.events.append(Ruled(warning))


def _aftermath(state: State, course: Course) -> None:
    foes = {party.id for party in course.parties if not party.friendly}
    if any(beat.out in (Out.YIELDED, Out.FLED) and beat.to in foes for beat in course.beats):
        morale = "Foes give up when enough of them are hurt or gone, and weak ones soonest."
        if not state.count("morale told"):
            advise(state, morale)
        state.add_one("morale told")
    people = state.notebook.pages[PERSON]
    down = [people[b.to].name for b in course.beats if b.out is Out.DOWN and b.to in people]
    if down:
        advise(state, sentence(f"{listed(down)} went down. If for good: person {down[0]}, dead"))


def _party(state: State, side: Iterable[Entrant]) -> str:
    return company(state.profile(each.who).name for each in side)


def _fight_table(casting: Casting, line: str) -> dict[str, object]:
    """The `fight` table that a writer would have given."""
    parts = _PARTS.fullmatch(re.sub(r"^(with|against|vs\.?) ", "", line))
    assert parts is not None
    try:
        foes = _fighters(casting, parts[1])
    except Refused:
        if set(named_in(casting.state, parts[1])) & set(casting.state.hero.party):
            raise Refused(
                "Name only your foes. Your companions join in, unless the line ends in: alone"
            ) from None
        raise
    newcomers = set(casting.changes)
    allies = _fighters(casting, parts[2] or "")
    for key, entry in casting.changes.items():
        if key not in newcomers and entry.kind == FOE:
            raise Refused(
                f'After "with" come your allies, and nobody is called "{entry.name}". '
                f"Your weapons need no naming. {AS_STORY}"
            )
    if parts[4] == TOGETHER:
        allies += [key for key in casting.state.hero.party if key not in foes + allies]
    return {"foes": foes, "allies": allies, "range": parts[3] or "near"}


def _fighters(casting: Casting, text: str) -> list[str]:
    """Known names need nothing between them. A new one runs to the next comma or `and`."""
    known, words = [], text.replace(",", " ").split()
    while (count := take_count(words)) is not None:
        if not (key := casting.all_known(_ANYONE, words)):
            return list(_in_groups(casting, text))
        known.append((key, count))
    if len(dict(known)) < len(known) and not re.search(r",| and |\d", text):
        return list(_in_groups(casting, text))  # two words of one name
    return [key for key, count in known for _ in range(count)]


def _in_groups(casting: Casting, text: str) -> Iterator[str]:
    any_rank = "|".join(map(re.escape, ranks(casting.state)))
    text = re.sub(rf"[,:]? ?\(?\b({any_rank})\b\)?(?=,| and |$)", r" \1", text)
    for group in re.split(r",| and | & ", text):
        words = group.split()
        if (count := take_count(words)) is not None:
            name, rank = casting.ranked(words)
            yield from [casting.called(_ANYONE, name, rank=rank, many=count > 1)] * count
