"""Problems in a writer's files."""

from collections.abc import Sequence

from attrs import field, frozen

from rules.names import counted
from rules.schema import Code
from solo.script.prose import harmless

LONGEST_QUOTE = 300  # characters of a faulty line that are shown
COMMAND_LINE = "the command line"  # the file name of TOML that a command wrote for itself


@frozen(order=True)
class Replay:
    """What takes `solo play --new` to a place in a game."""

    seed: int
    rolls: tuple[int, ...]
    answers: tuple[str, ...]


@frozen(order=True)
class Problem:
    file: str
    line: int
    code: Code
    message: str
    quote: str = ""
    replay: Replay | None = field(default=None, order=False)  # if it was found by playing

    @property
    def severity(self) -> str:
        return self.code.severity

    def __str__(self) -> str:
        if self.file == COMMAND_LINE:  # the user has never seen that TOML
            return harmless(self.message)
        quote = self.quote.strip()
        if len(quote) > LONGEST_QUOTE:
            quote = quote[:LONGEST_QUOTE] + "…"
        head = f"{self.file}:{self.line}: {self.severity}[{self.code}]: {self.message}"
        return harmless(f"{head}\n    {quote}" if quote else head)


class FileProblem(Exception):
    """A file could not be read or written. Nothing has changed."""


class Unplayable(Exception):
    """An adventure, or a file brought to it, has errors."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = sorted(set(problems))

    def __str__(self) -> str:
        return "\n".join([*map(str, self.problems), f"{counted(len(self.problems), 'error')}."])
