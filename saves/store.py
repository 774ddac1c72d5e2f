"""The store: a tree of turns that never change, and named slots that each point at one."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count, takewhile
from pathlib import Path
from typing import Any, TypeAlias
from zlib import crc32

from attrs import evolve, frozen

from saves.database import connect, explained
from saves.errors import Conflict, Damaged, Deleted, SaveError

Json: TypeAlias = dict[str, Any]

_SLOTS = "SELECT adventure, name, head, about, updated, copy FROM slots"
_LINEAGE = """
    WITH RECURSIVE line(id, parent, body, checksum) AS (
        SELECT id, parent, body, checksum FROM turns WHERE id = ?
        UNION ALL
        SELECT turns.id, turns.parent, turns.body, turns.checksum
        FROM turns JOIN line ON turns.id = line.parent AND turns.id < line.id
    ) SELECT * FROM line"""


@frozen
class Slot:
    adventure: str
    name: str
    head: int
    about: Json  # whatever the caller wants to list it by
    updated: str
    copy: bool = False  # a named save, or a game kept aside, and not played in since


def encode(body: Json) -> str:
    return json.dumps(body, separators=(",", ":"))


class Store:
    """Each method is one transaction. Names that `fold` makes alike are the same name."""

    def __init__(self, path: Path, fold: Callable[[str], str]) -> None:
        self.path = path
        self._fold = fold
        self._db = connect(path)

    def close(self) -> None:
        self._db.close()

    def is_same(self, name: str, other: str) -> bool:
        return self._fold(name) == self._fold(other)

    def slots(self, adventure: str | None = None) -> list[Slot]:
        """Every slot, or those of one adventure, the last played first."""
        with explained(self.path):
            slots = map(self._slot, self._db.execute(f"{_SLOTS} ORDER BY updated DESC"))
            return [s for s in slots if adventure is None or self.is_same(s.adventure, adventure)]

    def find(self, adventure: str, name: str) -> Slot | None:
        key = self._key(adventure, name)
        with explained(self.path):
            row = self._db.execute(f"{_SLOTS} WHERE key = ?", [key]).fetchone()
            return self._slot(row) if row else None

    def lineage(self, turn: int) -> Iterator[tuple[int, Json]]:
        """A turn and all that led to it, latest first. Only what is asked for is read."""
        parent: int | None = turn
        while parent is not None:
            # In batches, because a cursor left open would hold its view of the database.
            with explained(self.path), closing(self._db.execute(_LINEAGE, [parent])) as cursor:
                rows = cursor.fetchmany(32)
            if not rows:
                # A missing turn is damage only if a slot or a later turn still needs it.
                if parent == turn and all(slot.head != turn for slot in self.slots()):
                    raise Deleted
                raise Damaged(self.path)
            for turn_id, parent, body, checksum in rows:
                if not isinstance(body, str) or crc32(body.encode()) != checksum:
                    raise Damaged(self.path)
                if parent is not None and not (isinstance(parent, int) and parent < turn_id):
                    raise Damaged(self.path)
                yield turn_id, json.loads(body)

    def notes(self) -> dict[int, list[str]]:
        """The notes made at each turn."""
        notes: dict[int, list[str]] = {}
        with explained(self.path):
            for turn, text in self._db.execute("SELECT turn, text FROM notes ORDER BY id"):
                notes.setdefault(turn, []).append(str(text))
        return notes

    def marks(self, adventure: str) -> set[str]:
        """What has been achieved in any game of an adventure."""
        with explained(self.path):
            rows = self._db.execute(
                "SELECT mark FROM marks WHERE adventure = ?", [self._fold(adventure)]
            )
            return {str(mark) for (mark,) in rows}

    def mark(self, adventure: str, mark: str) -> None:
        with self._writing():
            self._db.execute(
                "INSERT OR IGNORE INTO marks VALUES (?, ?)", [self._fold(adventure), mark]
            )

    def is_left_behind(self, turn: int) -> bool:
        """Whether any game has gone on from this turn, or from a revision of it."""
        later = (
            "SELECT 1 FROM turns WHERE id > :turn "
            "AND parent IN (:turn, (SELECT parent FROM turns WHERE id = :turn))"
        )
        with explained(self.path):
            return bool(self._db.execute(later, {"turn": turn}).fetchone())

    def begin(
        self,
        adventure: str,
        name: str,
        about: Json,
        turns: Iterable[tuple[Json, Sequence[str]]],
        marks: Iterable[str] = (),
    ) -> tuple[Slot, str | None]:
        """Store a new line of turns, each with its notes. Gives what `point` gives."""
        with self._writing():
            for mark in marks:
                self.mark(adventure, mark)
            head = None
            for body, notes in turns:
                head = self._add_turn(head, body, notes)
            assert head is not None
            return self._point(Slot(adventure, name, head, about, ""))

    def point(self, name: str, at: Slot, *, copy: bool) -> tuple[Slot, str | None]:
        """Point `name` where `at` points. Gives the slot, and the new name of what it held."""
        with self._writing():
            if not self._db.execute("SELECT 1 FROM turns WHERE id = ?", [at.head]).fetchone():
                raise Deleted
            return self._point(evolve(at, name=name, copy=copy))

    def advance(
        self, slot: Slot, turn: int, about: Json, body: Json, *, keep: bool = False
    ) -> Slot:
        """Move a slot to a new turn after `turn`, unless another program has moved it first.

        If `turn` is an earlier one, the notes made since are brought along. With `keep`, the slot
        as it stood is kept under another name.
        """
        with self._moving(slot, keep=keep):
            head = self._add_turn(turn, body, self._notes_since(turn, slot))
            return self._move(slot, head, about)

    def revise(
        self,
        slot: Slot,
        turn: int,
        about: Json,
        changes: Json,
        notes: Sequence[str] = (),
        *,
        keep: bool = False,
    ) -> Slot:
        """As `advance`, but to `turn` itself, with these changes to its body and these notes.

        Other slots may share the turn, so a twin of it takes the changes.
        """
        with self._moving(slot, keep=keep):
            notes = [*self._notes_since(turn, slot), *notes]
            if changes or notes:
                _, body = next(self.lineage(turn))
                row = self._db.execute("SELECT parent FROM turns WHERE id = ?", [turn]).fetchone()
                turn = self._add_turn(row[0], body | changes, [*self._notes_at(turn), *notes])
            return self._move(slot, turn, about)

    def rename(self, slot: Slot, name: str) -> None:
        old, new = self._key(slot.adventure, slot.name), self._key(slot.adventure, name)
        with self._writing():
            if new != old and self.find(slot.adventure, name):
                raise SaveError(f'There is already a save called "{name}". Choose another name.')
            self._db.execute("UPDATE slots SET key = ?, name = ? WHERE key = ?", [new, name, old])

    def delete(self, slot: Slot) -> None:
        """Remove a slot and, if no other grew from the same start, its turns and notes."""
        db = self._db
        with self._writing():
            db.execute("DELETE FROM slots WHERE key = ?", [self._key(slot.adventure, slot.name)])
            row = db.execute("SELECT root FROM turns WHERE id = ?", [slot.head]).fetchone()
            root = row[0] if row else None
            tree = "SELECT id FROM turns WHERE root = ?"
            if not db.execute(f"SELECT 1 FROM slots WHERE head IN ({tree})", [root]).fetchone():
                db.execute(f"DELETE FROM notes WHERE turn IN ({tree})", [root])
                db.execute("DELETE FROM turns WHERE root = ?", [root])

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with explained(self.path), self._db.atomic():
            # Take the lock first: a transaction that begins by reading fails instead of waiting.
            self._db.execute("UPDATE slots SET head = head WHERE 0")
            yield

    @contextmanager
    def _moving(self, slot: Slot, *, keep: bool) -> Iterator[None]:
        with self._writing():
            stored = self.find(slot.adventure, slot.name)
            if stored is None or stored.head != slot.head:
                raise Conflict(f'Another program has played on in the slot "{slot.name}".')
            if keep:
                self._keep(slot)
            yield

    def _move(self, slot: Slot, head: int, about: Json) -> Slot:
        moved = Slot(slot.adventure, slot.name, head, about, _now())
        self._put(moved)
        return moved

    def _notes_at(self, turn: int) -> list[str]:
        rows = self._db.execute("SELECT text FROM notes WHERE turn = ? ORDER BY id", [turn])
        return [str(text) for (text,) in rows]

    def _notes_since(self, turn: int, slot: Slot) -> list[str]:
        if turn == slot.head:
            return []
        since = takewhile(turn.__lt__, (each for each, _ in self.lineage(slot.head)))
        return [text for each in reversed(list(since)) for text in self._notes_at(each)]

    def _add_turn(self, parent: int | None, body: Json, notes: Iterable[str]) -> int:
        text = encode(body)
        turn = self._db.execute(
            "INSERT INTO turns (parent, root, body, checksum) "
            "VALUES (?, (SELECT root FROM turns WHERE id = ?), ?, ?)",
            [parent, parent, text, crc32(text.encode())],
        ).lastrowid
        assert turn is not None
        if parent is None:
            self._db.execute("UPDATE turns SET root = id WHERE id = ?", [turn])
        for note in notes:
            self._db.execute("INSERT INTO notes (turn, text) VALUES (?, ?)", [turn, note])
        return turn

    def _point(self, slot: Slot) -> tuple[Slot, str | None]:
        old = self.find(slot.adventure, slot.name)
        kept = self._keep(old) if old and old.head != slot.head else None
        slot = evolve(slot, updated=_now())
        self._put(slot)
        return slot, kept

    def _keep(self, slot: Slot) -> str:
        names = (f"{slot.name}-{number}" for number in count(1))
        name = next(name for name in names if not self.find(slot.adventure, name))
        self._put(evolve(slot, name=name, copy=True))
        return name

    def _put(self, slot: Slot) -> None:
        key, about = self._key(slot.adventure, slot.name), encode(slot.about)
        self._db.execute(
            "INSERT OR REPLACE INTO slots (key, adventure, name, head, about, updated, copy) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            [key, slot.adventure, slot.name, slot.head, about, slot.updated, slot.copy],
        )

    def _key(self, adventure: str, name: str) -> str:
        return f"{self._fold(adventure)}\n{self._fold(name)}"

    def _slot(self, row: tuple[str, str, int, str, str, int]) -> Slot:
        adventure, name, head, about, updated, copy = row
        try:
            datetime.fromisoformat(updated)
            return Slot(
                str(adventure), str(name), int(head), dict(json.loads(about)), updated, bool(copy)
            )
        except (TypeError, ValueError):
            raise Damaged(self.path) from None


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")
