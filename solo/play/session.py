"""A game for a host program to drive: send it lines, and show its replies."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType
from typing import Self

from attrs import evolve

from rules.events import Voice, Words
from rules.prompts import LONGEST_LINE, Refused
from saves.database import FILE_NAME, IN_MEMORY
from solo.adventure.model import Adventure
from solo.adventure.problems import FileProblem, Unplayable
from solo.loading.sources import files_of, find_adventure
from solo.play import sheet
from solo.play.commands import Response, respond
from solo.play.completion import Completion, completions
from solo.play.glance import Glance, glance
from solo.play.locations import StrPath, extras_from, load_from
from solo.play.opening import Opener, Request
from solo.play.reply import Image, Reply, offer_of, passages, unchangeable
from solo.play.saving.slots import DEFAULT_SLOT, open_store
from solo.script.prose import harmless
from solo.story.errors import StoryError, WrongOptions
from solo.table import recap


class Session:
    """One game. The options are those of `solo play`. Use it from one thread at a time.

    `brisk` is for a person: a prompt that only offers an option's `boost` again is passed over.
    With `saves`, which is a file or a folder, it resumes the slot and saves every answer. Raises
    WrongOptions, Unplayable, FileProblem, SaveError or StoryError if it cannot start.
    """

    def __init__(
        self,
        adventure: Adventure,
        *,
        seed: int | None = None,
        rolls: Sequence[int] | None = None,
        hero: StrPath | None = None,
        saves: StrPath | None = None,
        slot: str = DEFAULT_SLOT,
        new: bool = False,
        ironman: bool = False,
        real_dice: bool | None = None,
        tables: StrPath | None = None,
        at: str | None = None,
        watch: bool = False,
        brisk: bool = False,
    ) -> None:
        if any(face < 1 for face in rolls or ()):
            raise WrongOptions("Each of the rolls is the number on a die, which is 1 or more.")
        brought, own = extras_from(None, hero, tables), adventure.extras
        request = Request(
            slot=slot,
            new=new,
            hero=None if hero is None else str(hero),
            seed=seed,
            rolls=None if rolls is None else tuple(rolls),
            at=at,
            debugging=watch or at is not None,
            ironman=ironman,
            real_dice=real_dice,
            extras=evolve(own, hero=brought.hero or own.hero, tables=brought.tables or own.tables),
        )
        opener = Opener(adventure, request)  # so that any problem is told before a save is touched
        self._watched = find_adventure(adventure.location) if watch else None
        self._stamp, self._brisk = self._stamp_now(), brisk
        path = IN_MEMORY if saves is None else Path(saves)
        self._store, self._is_open = open_store(path / FILE_NAME if path.is_dir() else path), True
        try:
            self._game, opening = opener.open(self._store)
        except BaseException as error:
            self.close()
            if isinstance(error, Refused):
                raise WrongOptions(str(error)) from None
            raise
        self._tell(Response(opening, moved=True))

    @property
    def reply(self) -> Reply:
        """The latest."""
        return self._reply

    def send(self, line: str) -> Reply:
        """Whatever a player could type. If it is not taken, the reply has an `error`."""
        if not self._is_open:
            raise ValueError("This session is closed.")
        news, response = self._news(), respond(self._game, line, brisk=self._brisk)
        words, moved = [*news.words, *response.words], news.moved or response.moved
        return self._tell(evolve(response, words=words, moved=moved), line[:LONGEST_LINE])

    def completions(self, typed: str) -> list[Completion]:
        """What a half-typed line could go on to."""
        return list(completions(self._game, typed))

    def glance(self) -> Glance:
        """What a face may keep in view beside the story."""
        return glance(self._game)

    def export_save(self) -> str:
        """This game, as `solo saves export` writes it."""
        return self._game.export()

    def import_save(self, file: StrPath) -> Reply:
        """Add an exported game of this adventure to the saves, and go on from it."""
        try:
            return self._tell(Response(self._game.take_in(Path(file)), moved=True))
        except Refused as error:
            return self._tell(Response(error=str(error)))

    @property
    def is_watching(self) -> bool:
        return self._watched is not None

    def is_stale(self) -> bool:
        """Whether, under `watch`, a file of the adventure has been saved since it was loaded."""
        return self._stamp_now() != self._stamp

    def refresh(self) -> Reply:
        """Take up any such edit now. `send` does so too."""
        return self._tell(self._news())

    def close(self) -> None:
        self._is_open = False
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _news(self) -> Response:
        if not self.is_stale():
            return Response()
        self._stamp, adventure = self._stamp_now(), self._game.story.state.adventure
        try:
            edited = load_from(adventure.location, self._game.setup.extras)
            return Response(self._game.reload(edited), moved=True)
        except (Unplayable, FileProblem, StoryError) as error:
            notice = Words(Voice.NOTICE, "Playing on with the last good version.")
            return Response([Words(Voice.LOSS, str(error)), notice])

    def _stamp_now(self) -> list[tuple[Path, int, int]]:
        with suppress(OSError, FileProblem):  # an editor may be halfway through saving
            stats = {
                file: file.stat() for file in (files_of(self._watched) if self._watched else ())
            }
            return [(file, stat.st_mtime_ns, stat.st_size) for file, stat in stats.items()]
        return []

    def _tell(self, response: Response, typed: str = "") -> Reply:
        game = self._game
        view, state = game.view, game.story.state
        rolls, game.rolls = tuple(game.rolls), []
        own = {"costs": list(state.hero.costs), "party": list(state.hero.party)}
        foes = (
            {"id": foe.id, "range": foe.range, "out": foe.out} | sheet.as_data(state, foe.sheet)
            for foe in (state.field.foes_seen() if state.field else ())
        )
        picture = state.scene.image if state.begun else None
        self._reply = Reply(
            prompt=view.kind,
            passages=passages(response.words),
            question=view.question,
            options=view.options,
            default=view.default,
            takes_text=view.takes_text,
            rolls=rolls,
            status=tuple(map(harmless, sheet.status(state))),
            title=state.adventure.header.title,
            scene=state.scene.id if state.begun else None,
            vars=MappingProxyType(dict(state.vars)),
            clocks=MappingProxyType({name: state.ticks.get(name, 0) for name in state.clocks}),
            hero=unchangeable(sheet.as_data(state, state.hero) | own) if state.begun else None,
            foes=tuple(map(unchangeable, foes)),
            ending=state.ending and state.ending.value,
            facts=tuple(state.hero.facts),
            achievements=tuple(game.achievements()),
            image=Image(picture.file, harmless(sheet.aside(state, picture.alt)))
            if picture
            else None,
            table=unchangeable(recap.as_data(state)) if game.setup.table else None,
            offer=offer_of(game.story.prompt),
            typed=harmless(typed).strip(),
            error=response.error and harmless(response.error),
            moved=response.moved,
            quit=response.quit,
        )
        return self._reply
