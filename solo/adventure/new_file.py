"""Making a file whole or not at all."""

from contextlib import suppress
from pathlib import Path


def create(path: Path, text: str, newline: str | None = None) -> None:
    """Raises OSError, which is FileExistsError if the name is taken."""
    file = path.open("x", encoding="utf-8", newline=newline)
    try:
        with file:
            file.write(text)
    except OSError:
        with suppress(OSError):
            path.unlink()  # half a file would pass for a whole one, and keep the name taken
        raise
