"""What can go wrong with the saves."""

from pathlib import Path

ELSEWHERE = "set SOLO_HOME to another folder"


class SaveError(Exception):
    """The saves could not be read or written. Whatever was stored before is as it was."""


class Damaged(SaveError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged, or is not a file of Solo's saves. It has been left as it is. "
            f"Put a backup in its place, move it away, or {ELSEWHERE}."
        )


class Conflict(SaveError):
    """Another program has moved the slot since this one read it."""


class Deleted(Conflict):
    def __init__(self) -> None:
        super().__init__("Another program has deleted this game.")
