"""Finding a story's pictures: files beside it, and those that are written into it."""

import os
import re
from base64 import b64decode
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from solo.adventure.pictures import MEDIA_TYPES
from solo.authoring.twine.ids import Ids
from solo.authoring.twine.nodes import Unsupported
from solo.loading.files import file_name

FOLDER = "pictures"

_EMBEDDED = re.compile(r"data:image/(\w+)[^,]*;base64,(.*)", re.DOTALL)


class Pictures:
    def __init__(self, beside: Path, passages: dict[str, str]) -> None:
        self.files: dict[str, Path | bytes] = {}  # by their paths in the adventure
        self._beside, self._passages = Path(os.path.realpath(beside)), passages
        self._found: dict[str, str] = {}
        self._stems = Ids()

    def bring(self, address: str) -> str:
        """Its path in the adventure. Raises Unsupported."""
        if address not in self._found:
            name, content = self._find(address.strip())
            if name.suffix.lower() not in MEDIA_TYPES:
                raise Unsupported("Solo does not show pictures of this kind")
            path = f"{FOLDER}/{self._stems.new(file_name(name.stem))}{name.suffix.lower()}"
            self._found[address], self.files[path] = path, content
        return self._found[address]

    def _find(self, address: str) -> tuple[PurePosixPath, Path | bytes]:
        stem = address if address in self._passages else "picture"
        address = self._passages.get(address, address)
        try:
            if embedded := _EMBEDDED.fullmatch(address):
                return PurePosixPath(f"{file_name(stem)}.{embedded[1]}"), b64decode(embedded[2])
            if re.match(r"https?:|//", address):
                raise Unsupported("the picture is on the web, and Solo fetches nothing")
            name = PurePosixPath(unquote(re.split("[?#]", address)[0]).replace("\\", "/"))
            path = Path(os.path.realpath(self._beside / name))
            if not path.is_relative_to(self._beside):
                raise Unsupported("the picture is outside the story's folder")
            if path.is_file() and os.access(path, os.R_OK):
                return name, path
        except (OSError, ValueError):
            raise Unsupported("the picture cannot be read") from None
        raise Unsupported("the picture is not beside the story")
