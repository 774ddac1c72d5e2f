"""One game in one slot. Every change is stored before anyone is told of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from attrs import asdict, evolve

from rules.dice import new_seed
from rules.events import Voice, Words, reasons, spoken
from rules.names import fold
from rules.prompts import CHOICE, ENDED, Refused
from rules.rolls import Roll
from rules.telling import worth_telling
from saves.archive import export_slot, import_slot
from saves.errors import Conflict, SaveError
from saves.store import Json, Slot, Store
from solo.adventure.lore import earned, mark_of
from solo.adventure.model import Adventure
from solo.adventure.problems import Unplayable
from solo.loading.load import with_extras
from solo.play.glossary import look_up
from solo.play.journal import story_so_far
from solo.play.matching import View
from solo.play.saving.checkpoint import take_checkpoint
from solo.play.saving.resume import Position, return_to, view_in
from solo.play.saving.setup import SETUP, Setup
from solo.play.saving.slots import About, existing_slot, kept_notice, slot_name
from solo.play.saving.turns import START, Ledger, Turn, lineage, records
from solo.play.sheet import endings_found, what_it_cost
from solo.script.prose import label
from solo.story.errors import StoryError
from solo.story.state import new_state
from solo.story.story import Story
from solo.table.recap import at_a_glance

LONGEST_RECAP = 16  # passages; a fight can have hundreds
IMPORTED = "imported"  # the slot of a save that is taken in during play


class Overtaken(Refused):
    """Another program played in the slot first. `words` show where the game stands now."""

    def __init__(self, message: str, words: list[Words]) -> None:
        super().__init__(message)
        self.words = words


class Playthrough:
    """Call `start` or `resume` first. A method that raises Refused has changed nothing."""

    _at: Position
    _slot: Slot

    def __init__(
        self,
        store: Store,
        adventure: Adventure,
        amend: Callable[[Setup], Setup] = lambda same: same,
    ) -> None:
        """`amend` gives the setup to go on with, from the one that a slot holds."""
        self.rolls: list[Roll] = []  # made since these were last cleared
        self._store = store
        self._adventure = adventure
        self._amend = amend

    @property
    def story(self) -> Story:
        return self._at.story

    @property
    def view(self) -> View:
        return self._at.view

    @property
    def setup(self) -> Setup:
        return self._at.setup

    def start(self, name: str, setup: Setup) -> list[Words]:
        adventure = self._adventure = with_extras(self._adventure, setup.extras)
        header, state, ledger = adventure.header, new_state(adventure, setup.dice()), Ledger()
        checkpoint, _ = ledger.enter(take_checkpoint(state) | {SETUP: setup.record()})
        first = Turn(number=0, answer=None, prompt=START, checkpoint=checkpoint, whole=True)
        story = setup.story(state)
        at = Position(story, view_in(story), setup, ledger, 0, 0, [], [], setup.record())
        opening = _turn(at, None, [])
        self._mark_finds(at)
        bodies = [(first.body(), ()), (opening.body(), ())]
        self._slot, kept = self._store.begin(header.id, name, self._about(at), bodies)
        at.turn_id, self._at = self._slot.head, at
        self.rolls += opening.rolls
        byline = f" by {header.author}" if header.author else ""
        saving = "This is a scratch game" if setup.tinkering else "Every answer is saved"
        notice = f"{header.title}{byline}. {saving}; type help for commands."
        return [
            Words(Voice.NOTICE, notice + kept_notice(kept, "Your last game")),
            *opening.words,
            *self._reckoning(),
        ]

    def resume(self, slot: Slot, ledger: Ledger | None = None) -> list[Words]:
        self.stand_at(slot, ledger)
        title = self.story.state.adventure.header.title
        words = self._arrive(f"{title}, resumed at turn {self._at.number}.")
        if self.setup.table and self.story.state.begun:
            place = len(words) if self.view.kind == CHOICE else 1  # a step under way comes last
            words[place:place] = at_a_glance(self.story.state)
        return words

    def stand_at(self, slot: Slot, ledger: Ledger | None = None) -> None:
        """Take up the game in a slot, and write nothing. Give its ledger if that has been read."""
        ledger = ledger or Ledger.read(self._store, slot.head)
        setup = self._amend(ledger.setup())
        self._at = return_to(self._store, slot.head, self._adventure, setup, ledger)
        self._slot, self._adventure = slot, self.story.state.adventure

    def answer(self, answer: str, *, aloud: bool = True) -> list[Words]:
        at = self._at
        chosen = [each for each in at.view.options if each.id == answer and aloud]
        said = [Words(Voice.ANSWER, each.text) for each in chosen]
        with self._or_stay():
            at.story.answer(answer)
            at.view = view_in(at.story)
            words = self._commit(answer, said)
        return words + self._reckoning()

    def look(self) -> list[Words]:
        """The scene, then all that has been said since the last choice, which may include it."""
        recap = self._at.recap[-LONGEST_RECAP:]
        scene = [words for words in self.story.look() if words not in recap]
        return scene + recap + what_it_cost(self.story.state) + self._reckoning()

    def undo(self) -> list[Words]:
        self._not_in_ironman("undo")
        with self._or_stay():
            earlier = islice(lineage(self._store, self._at.turn_id), 1, None)
            begun = self.story.state.begun  # until then, it goes back by one question
            stops = (n for n, turn in earlier if turn.prompt == CHOICE or not (begun or turn.whole))
            target = next(stops, None)
            if target is None:
                raise Refused("There is no earlier choice to go back to.")
            ledger = Ledger.read(self._store, target)
            at = return_to(self._store, target, self._adventure, self.setup, ledger)
            at.went_back |= self._at.went_back
            self._revise(at)
        return self._arrive("Undone. The dice will fall as they did.")

    def save(self, name: str) -> list[Words]:
        name = slot_name(name)
        if fold(name) == fold(self._slot.name):
            raise Refused(f'"{name}" is the slot you are playing in, and it is saved already.')
        with self._or_stay():
            _, kept = self._store.point(name, self._slot, copy=True)
        notice = f'Saved as "{name}".' + kept_notice(kept, "The old one")
        if self.setup.ironman:
            notice += " In an ironman game, a copy is only a record once you have played on."
        return [Words(Voice.NOTICE, notice)]

    def load(self, name: str) -> list[Words]:
        self._not_in_ironman("load")
        with self._or_stay():
            copy = existing_slot(self._store, self._slot.adventure, name)
            rules = About.of(copy).rules
            if rules != self.story.state.adventure.header.rules:
                raise Refused(f'"{copy.name}" is a game under other rules ({rules}).')
            ledger = Ledger.read(self._store, copy.head)
            setup = self._amend(ledger.setup())
            refuse_rewinding(self._store, copy, setup)
            at = return_to(self._store, copy.head, self._adventure, setup, ledger)
            self._slot, kept = self._store.point(self._slot.name, copy, copy=False)
            self._at = at
        return self._arrive(f'Loaded "{copy.name}".' + kept_notice(kept, "The game you left"))

    def start_again(self) -> list[Words]:
        with self._or_stay():
            return self.start(self._slot.name, evolve(self.setup, seed=new_seed(), rolls=()))

    def note(self, text: str) -> list[Words]:
        with self._or_stay():
            self._revise(self._at, [text])
        return [Words(Voice.NOTICE, "Noted in the journal.")]

    def export(self) -> str:
        return export_slot(self._store, self._slot)

    def take_in(self, file: Path) -> list[Words]:
        """Import a save as a copy, and load that."""
        self._not_in_ironman("load")
        name = IMPORTED if fold(self._slot.name) != IMPORTED else f"{IMPORTED} (2)"
        with self._or_stay():
            added, _ = import_slot(self._store, file, name, only=self._slot.adventure)
        return self.load(added.name)

    @property
    def slot(self) -> Slot:
        return self._slot

    def slots(self) -> list[Slot]:
        """This adventure's, the last played first."""
        adventure = fold(self._slot.adventure)
        return [slot for slot in self._store.slots() if fold(slot.adventure) == adventure]

    def save_names(self) -> list[str]:
        return [slot.name for slot in self.slots()]

    def why(self) -> list[Words]:
        for _, turn in lineage(self._store, self._at.turn_id):
            if turn.why:
                return turn.why
        raise Refused("No dice have been rolled yet.")

    def journal(self) -> list[Words]:
        return story_so_far(self._store, self._at.turn_id)

    def reload(self, adventure: Adventure) -> list[Words]:
        """Go on with an edited adventure. If it fails at once, the last good one stays."""
        before, self._adventure, told = self._adventure, adventure, self._at.notices
        try:
            if adventure.header.rules != before.header.rules:
                notice = Words(Voice.NOTICE, "The rules have changed, so the game starts again.")
                return [notice, *self.start(self._slot.name, self.setup)]
            self.stand_at(self._slot)
        except BaseException:
            self._adventure = before
            raise
        return [words for words in self._arrive("Reloaded.") if words.text not in told]

    def answers(self) -> list[str]:
        turns = lineage(self._store, self._at.turn_id)
        return [turn.answer for _, turn in turns if turn.answer is not None][::-1]

    def rules(self, topic: str) -> list[Words]:
        return look_up(self.story.state.adventure, topic)

    def achievements(self) -> list[str]:
        """The ids of those earned in any game."""
        own = self._adventure.achievements
        return earned(own, self.marks()) if own else []

    def marks(self) -> set[str]:
        """The endings and achievements of every game."""
        return self._store.marks(self._adventure.header.id)

    def _reckoning(self) -> list[Words]:
        state = self.story.state
        return endings_found(state, self.marks()) if state.ending else []

    def _arrive(self, notice: str) -> list[Words]:
        """Show a game that has just been restored, and store whatever is new about it."""
        at = self._at
        words = [Words(Voice.NOTICE, text) for text in (notice, *at.notices)]
        now, stored = About(**self._about(at)), About.of(self._slot)
        at.went_back |= now.title != stored.title and bool(at.notices)  # perhaps another story
        if self.story.state.events:  # after an edit, the story ran on by itself from the checkpoint
            return words + self._commit(None, [])
        relisted = (now.source, now.ending) != (stored.source, stored.ending) and not at.went_back
        if relisted or self._new_setup(at):
            self._revise(at)
        return words + self.look()

    def _new_setup(self, at: Position) -> Json:
        setup = at.setup.record()
        return {} if setup == at.stored else {SETUP: setup}

    def _revise(self, at: Position, notes: Sequence[str] = ()) -> None:
        """Point the slot at a position with no new turn."""
        about, changes = self._about(at), self._new_setup(at)
        self._slot = self._store.revise(
            self._slot, at.turn_id, about, changes, notes, keep=at.went_back
        )
        at.turn_id, at.went_back, self._at = self._slot.head, False, at
        at.stored = at.setup.record()

    def _commit(self, answer: str | None, said: list[Words]) -> list[Words]:
        at = self._at
        turn = _turn(at, answer, said)
        self._mark_finds(at)
        about, body = self._about(at), turn.body()
        self._slot = self._store.advance(self._slot, at.turn_id, about, body, keep=at.went_back)
        at.turn_id, at.went_back = self._slot.head, False
        self.rolls += turn.rolls
        return turn.words

    @contextmanager
    def _or_stay(self) -> Iterator[None]:
        """If the story or the store fails, go back to what is stored and refuse."""
        try:
            yield
        except Conflict as conflict:
            slot = self._store.find(self._slot.adventure, self._slot.name)
            if slot is None:
                raise SaveError(
                    f'Another program has deleted or renamed the slot "{self._slot.name}", so '
                    "your line was not taken. `solo saves` lists the games that there are."
                ) from None
            message = f"{conflict} Your line was not taken; this is where the game stands now."
            raise Overtaken(message, self.resume(slot)) from None
        except (StoryError, SaveError, Unplayable) as error:
            self.stand_at(self._slot)
            raise Refused(f"{error} Nothing has changed.") from None

    def _mark_finds(self, at: Position) -> None:
        """An ending or an achievement stays found even if it is undone."""
        state = at.story.state
        for mark in map(mark_of, state.achievements):
            if state.count(mark) and mark not in self.marks():
                self._store.mark(state.adventure.header.id, mark)
        if state.ending and not state.taken_out:
            self._store.mark(state.adventure.header.id, state.scene.place)

    def _not_in_ironman(self, command: str) -> None:
        if self.setup.ironman:
            raise Refused(f"This is an ironman game: there is no {command}.")

    def _about(self, at: Position) -> Json:
        state = at.story.state
        scene = label(state.scene.title.fixed) if state.scene.title else ""
        about = About(
            title=state.adventure.header.title,
            source=state.adventure.location,
            hero=state.hero.name,
            scene=(scene or state.scene.id) if state.begun else "",
            turn=at.number,
            ending=state.ending,
            taken_out=state.taken_out,
            rules=state.adventure.header.rules,
        )
        return asdict(about)


def refuse_rewinding(store: Store, slot: Slot, setup: Setup) -> None:
    if setup.ironman and store.is_left_behind(slot.head):
        raise Refused(
            f'"{slot.name}" is an earlier point of an ironman game, which has no way back. '
            "Go on in the slot that was played last: `solo saves` lists them."
        )


def _turn(at: Position, answer: str | None, said: list[Words]) -> Turn:
    """Gather what has just happened into a turn, and bring `at` up to it."""
    events, prompt = at.story.take_events(), at.view.kind
    told = worth_telling(events)
    words = [*said, *spoken(told), *what_it_cost(at.story.state)]
    checkpoint, whole = None, False
    if prompt in (CHOICE, ENDED):
        at.stored = at.setup.record()
        now = take_checkpoint(at.story.state) | {SETUP: at.stored}
        checkpoint, whole = at.ledger.enter(now)
    at.number += answer is not None
    if checkpoint:  # choices within a scene make no sense without what led to them
        at.recap = words if at.story.state.round else []
    else:
        at.recap = at.recap[-LONGEST_RECAP:] + words
    return Turn(
        number=at.number,
        answer=answer,
        prompt=prompt,
        events=records(events),
        rolls=[*filter(None, (event.as_roll() for event in events))],
        words=words,
        why=reasons(told) or reasons(events),
        checkpoint=checkpoint,
        whole=whole,
    )
