"""The schema, as the steps that built it. A released step is never edited: add another."""

from sqlite_utils import Database, Migrations


def m001_turns_slots_notes_and_marks(db: Database) -> None:
    # Turns form a tree and never change. AUTOINCREMENT keeps a deleted turn's id from being
    # used again, which could let a program that still holds it write into another game.
    db.execute("""
        CREATE TABLE turns (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            parent INTEGER,
            root INTEGER,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL
        )""")
    db.table("slots").create(
        {
            "key": str,
            "adventure": str,
            "name": str,
            "head": int,
            "about": str,
            "updated": str,
            "copy": bool,
        },
        pk="key",
        not_null={"adventure", "name", "head", "about", "updated", "copy"},
    )
    db.table("notes").create(
        {"id": int, "turn": int, "text": str}, pk="id", not_null={"turn", "text"}
    )
    db.table("notes").create_index(["turn"])
    db.table("marks").create({"adventure": str, "mark": str}, pk=("adventure", "mark"))


def m002_no_write_ahead_log(_db: Database) -> None:
    """The tables are the same. This step keeps out a Solo that would misread newer turns."""


_IN_ORDER = (m001_turns_slots_notes_and_marks, m002_no_write_ahead_log)
STEPS = len(_IN_ORDER)

migrations = Migrations("solo")
for _step in _IN_ORDER:
    migrations()(_step)
