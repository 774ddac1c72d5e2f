"""The format: pictures. See `rules.schema`."""

from collections.abc import Iterable
from pathlib import PureWindowsPath

from attrs import field, frozen

from rules.names import listed
from rules.schema import Code, Flaw, KeyPath
from solo.script.text import Text

MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".svg": "image/svg+xml",
}


def _with_slashes(file: str) -> str:
    return file.replace("\\", "/")


@frozen(kw_only=True, eq=False)
class Picture:
    origin: KeyPath
    file: str = field(converter=_with_slashes)
    alt: Text

    def flaws(self) -> Iterable[Flaw]:
        path = PureWindowsPath(self.file)  # which knows the roots of every system
        if path.anchor or ".." in path.parts or ":" in self.file:
            message = "A picture is a file inside the adventure's folder. Copy it there."
            yield Flaw(Code.WRONG_TYPE, message, "file")
        elif path.suffix.lower() not in MEDIA_TYPES:
            message = f"A picture's name ends in {listed(list(MEDIA_TYPES), 'or')}."
            yield Flaw(Code.WRONG_TYPE, message, "file")
