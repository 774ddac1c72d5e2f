"""The JSON face: one line out at the start, and one for each line in."""

import json

from solo import Reply
from solo.terminal.stdin import read_line


class JsonFace:
    def show(self, reply: Reply) -> None:
        print(json.dumps(reply.as_json()), flush=True)

    def read(self) -> str:
        return read_line()
