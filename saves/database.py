"""Opening saves.db safely, and saying plainly what is wrong when it cannot be used."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from saves.errors import ELSEWHERE, Damaged, SaveError
from saves.migrations import STEPS, migrations

FILE_NAME = "saves.db"
IN_MEMORY = Path(":memory:")
PATIENCE = 10  # seconds to wait for another program's write


def default_path() -> Path:
    if home := os.environ.get("SOLO_HOME"):
        return Path(home).expanduser() / FILE_NAME
    from platformdirs import user_data_path

    return user_data_path("solo", appauthor=False) / FILE_NAME


def connect(path: Path) -> Database:
    """Nothing is written until the file is known to be ours, and no newer than this program."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite would find this out only at the first answer, and never for an administrator.
        if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
            raise _read_only(path)
        _set_aside_stray_log(path)
        # A host may hand a game from one thread to another.
        connection = sqlite3.connect(path, timeout=PATIENCE, check_same_thread=False)
        db = Database(connection, execute_plugins=False)
        try:
            _bring_up_to_date(db, path)
        except BaseException:
            db.close()
            raise
    return db


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"{error.strerror} ({error.filename})"
        raise SaveError(f"{path} cannot be used: {cause}. Mend that, or {ELSEWHERE}.") from None
    except sqlite3.Error as error:
        raise _meaning(error, path) from None


def _bring_up_to_date(db: Database, path: Path) -> None:
    with db.atomic():
        tables = db.table_names()
        if tables and migrations.migrations_table not in tables:
            raise Damaged(path)
        applied = db[migrations.migrations_table].count if tables else 0
        pending = len(migrations.pending(db))
    if applied > STEPS - pending:
        raise SaveError(
            f"{path} was saved by a newer version of Solo. It has been left as it is. "
            f"Update Solo, or {ELSEWHERE}."
        )
    # With a rollback journal the one file is whole between answers, so it can be copied, and it
    # works on a network drive. Leaving WAL mode takes in any -wal file that format 1 left.
    db.execute("PRAGMA synchronous = EXTRA")  # FULL would not sync the journal's removal
    db.execute("PRAGMA fullfsync = ON")  # without which macOS leaves writes in the drive's cache
    db.execute("PRAGMA journal_mode = DELETE")
    if pending:
        db.execute("BEGIN IMMEDIATE")  # two programs may be starting for the first time together
        migrations.apply(db)
        db.commit()


def _set_aside_stray_log(path: Path) -> None:
    """SQLite would write another file's -wal into a backup, and delete one that stands alone."""
    log = path.with_name(f"{path.name}-wal")
    if log.exists() and not (path.exists() and _is_in_wal_mode(path)):
        log.replace(path.with_name(f"{log.name}.stray"))


def _is_in_wal_mode(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(19)[18:] == b"\x02"  # the "write version" of SQLite's header


def _meaning(error: sqlite3.Error, path: Path) -> SaveError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_READONLY"):
        return _read_only(path)
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return SaveError(f"Another program is keeping {path} locked. Close it and try again.")
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return SaveError(f"{path} could not be written or read ({error}). Is the disk full?")
    if name.startswith(("SQLITE_CANTOPEN", "SQLITE_PERM")):
        return SaveError(
            f"{path} cannot be opened. Check that you may write there, or {ELSEWHERE}."
        )
    return Damaged(path)


def _read_only(path: Path) -> SaveError:
    return SaveError(
        f"{path} is read-only, so no game could be saved. It has been left as it is. "
        f"Allow writing to it, or {ELSEWHERE}."
    )
