"""What a passage shows, and writing that as one of Solo's texts."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import TypeAlias

from attrs import Factory, define, frozen

from solo.authoring.twine.formulas import Formula, negated
from solo.authoring.twine.nodes import Break, Emphasis, Words
from solo.authoring.twine.variables import Variables
from solo.script.markup import FORK, VALUE, marked
from solo.script.prose import harmless

WIDTH = 96


@frozen
class Cases:
    """Conditional text. The last condition may be None, for `else`."""

    branches: "tuple[tuple[Formula | None, list[Piece]], ...]"


@frozen
class Pick:
    options: tuple[str, ...]


@frozen
class Linked:
    """The words of a link that became a choice."""

    pieces: "list[Piece]"


@frozen
class Shared:
    """What an included passage shows."""

    name: str
    pieces: "list[Piece]"
    is_footer: bool


Piece: TypeAlias = Words | Break | Emphasis | Formula | Cases | Pick | Linked | Shared

_ORNAMENT = re.compile(r"(?:[\s•·|>»→*/.,:;()-]|\d\d?[.)])*+")
_SPACE = re.compile(r"[ \t\n\u2028\u2029]+")
_BREAKS = re.compile(r" ?\n[ \n]*")
_STAND_IN = re.compile(f"[{VALUE}{FORK}]")
# A word, with any tags in it whole. A line may start only with a letter, which is never markup.
_WORD = re.compile(r"(?:\{\{|\{[^{}]*+\}|[^ ]| (?![A-Za-zÀ-ԯ]))++")


@define(eq=False)
class Snippets:
    variables: Variables
    texts: dict[str, str] = Factory(dict)  # by id
    _ids: dict[tuple[str, str], str] = Factory(dict)

    def id_for(self, name: str, text: str) -> str:
        if (name, text) not in self._ids:
            self._ids[name, text] = self.variables.new_id(name)
            self.texts[self._ids[name, text]] = text
        return self._ids[name, text]


def text_of(pieces: Sequence[Piece], snippets: Snippets) -> str:
    """Each of Twine's lines is a paragraph."""
    return _folded(_Writer(snippets).written(pieces))


def label_of(pieces: Sequence[Piece], changing: Container[str] = ()) -> str:
    plain = [piece for piece in pieces if not isinstance(piece, Emphasis)]
    return _Writer(None, changing).written(plain).strip().replace("\n\n", " ")


def has_words(pieces: Sequence[Piece]) -> bool:
    return any(map(_has_words, pieces))


def _has_words(piece: Piece) -> bool:
    match piece:
        case Words(text):
            return bool(text.strip())
        case Cases(branches):
            return any(has_words(body) for _, body in branches)
        case Linked(pieces) | Shared(_, pieces):
            return has_words(pieces)
    return isinstance(piece, Formula | Pick)


def drop_menu(pieces: list[Piece], *, starts_line: bool = True) -> None:
    """Lines of links that end a passage would only be said again, by the choices under them."""
    footers = [
        at for at, piece in enumerate(pieces) if isinstance(piece, Shared) and piece.is_footer
    ]
    if footers and footers[0]:
        own, footer = pieces[: footers[0]], pieces[footers[0] :]
        drop_menu(own, starts_line=starts_line)
        drop_menu(footer)
        pieces[:] = *own, Break(), *footer
        return
    start = len(pieces)
    while start and _is_menu(pieces[start - 1]):
        start -= 1
    is_first = _ends_line(pieces[start - 1]) if start else starts_line
    cut = start if is_first else None
    for at in range(start, len(pieces)):
        if isinstance(pieces[at], Break):
            cut = at
        elif cut is not None and _is_link(pieces[at]):
            del pieces[cut:]
            break
    if start and not has_words(pieces[start:]):
        before = pieces[: start - 1]
        while before and not isinstance(before[-1], Break) and not _has_words(before[-1]):
            before.pop()
        is_first = isinstance(before[-1], Break) if before else starts_line
        for body in _bodies(pieces[start - 1]):
            drop_menu(body, starts_line=is_first)


def _ends_line(piece: Piece) -> bool:
    """Whether all that it may show ends with a break."""
    ends = [body[len(_trimmed(body)) :] for body in _bodies(piece) if has_words(body)]
    return bool(ends) and all(Break() in end for end in ends)


def _bodies(piece: Piece) -> list[list[Piece]]:
    if isinstance(piece, Cases):
        return [body for _, body in piece.branches]
    return [piece.pieces] if isinstance(piece, Shared) else []


def _is_link(piece: Piece) -> bool:
    return isinstance(piece, Linked) or any(any(map(_is_link, body)) for body in _bodies(piece))


def _is_menu(piece: Piece) -> bool:
    if isinstance(piece, Words):
        return bool(_ORNAMENT.fullmatch(piece.text))
    is_prose = isinstance(piece, Formula | Pick)
    return not is_prose and all(all(map(_is_menu, body)) for body in _bodies(piece))


def _escaped(text: str) -> str:
    text = _SPACE.sub(" ", harmless(text)).replace("```", "'''")
    return text.replace("{", "{{").replace("}", "}}").replace("*", "\\*")


def _folded(text: str) -> str:
    return "\n".join(map(_wrapped, text.strip().split("\n")))


def _trimmed(pieces: list[Piece]) -> list[Piece]:
    """Without the space at their end."""
    end = len(pieces)
    while end and isinstance(pieces[end - 1], Words | Break) and not _has_words(pieces[end - 1]):
        end -= 1
    return pieces[:end]


def _wrapped(paragraph: str) -> str:
    if len(paragraph) <= WIDTH or paragraph.startswith(">"):
        return paragraph
    lines = [""]
    for word in _WORD.findall(paragraph):
        if lines[-1] and len(lines[-1]) + len(word) >= WIDTH and lines[-1][-1] < "\u0e00":
            lines.append(word)
        else:
            lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join(lines)


class _Writer:
    """Until the end, a control code stands for each tag, as it does when Solo reads the text."""

    def __init__(
        self, snippets: Snippets | None, changing: Container[str] = (), starts_line: bool = True
    ) -> None:
        self._snippets, self._changing, self._starts_line = snippets, changing, starts_line
        self._stars: set[str] = set()
        self._runs: list[tuple[str, list[str]]] = []  # text, by its emphasis
        self._tags: list[str] = []

    def written(self, pieces: Sequence[Piece]) -> str:
        self._write(pieces, ends_line=self._starts_line)
        text = _BREAKS.sub("\n\n", re.sub("  +", " ", "".join(self._emphasised())))
        tags = iter(self._tags)
        return _STAND_IN.sub(lambda _: next(tags), text)

    def _write(self, pieces: Sequence[Piece], *, ends_line: bool = False) -> None:
        for at, piece in enumerate(pieces):
            match piece:
                case Words(text):
                    self._add(_escaped(text))
                case Break():
                    self._add("\n", plain=True)
                case Emphasis(stars, on):
                    self._stars = self._stars | {stars} if on else self._stars - {stars}
                case Formula():
                    self._tag(piece.spelled(self._changing), VALUE)
                case Pick(options):
                    self._tag(f"random {'|'.join(map(_escaped, options))}", VALUE)
                case Shared(name, inner) if self._snippets and has_words(inner):
                    self._shared(name, inner, self._snippets)
                case Linked(inner) | Shared(_, inner):
                    self._write(inner)
                case Cases() if _has_words(piece):
                    later = (pieces[each] for each in range(at + 1, len(pieces)))
                    after = next((p for p in later if p == Break() or _has_words(p)), None)
                    self._cases(piece, ends_line if after is None else after == Break())

    def _shared(self, name: str, pieces: list[Piece], snippets: Snippets) -> None:
        """The space round a snippet stays with the text that uses it."""
        text = _Writer(snippets, starts_line=False).written(pieces)
        lead, _, trail = text.partition(text.strip())
        self._add(lead, plain=True)
        self._tag(snippets.id_for(name, _folded(text)), VALUE)
        self._add(trail, plain=True)

    def _cases(self, cases: Cases, ends_line: bool) -> None:
        branches, starts_line = list(cases.branches), self._starts_line
        while not has_words(branches[-1][1]):
            branches.pop()
        match branches:
            case [(Formula() as test, first), (None, body)] if not has_words(first):
                branches = [(negated(test), body)]
        for number, (condition, body) in enumerate(branches):
            word = "elif" if number else "if"
            self._tag(f"{word} {condition.spelled(self._changing)}" if condition else "else", FORK)
            self._starts_line = starts_line
            self._write(_trimmed(body) if ends_line else body, ends_line=ends_line)
        self._tag("end", FORK)

    def _tag(self, inside: str, stand_in: str) -> None:
        self._tags.append(f"{{{inside}}}")
        self._add(stand_in, plain=stand_in == FORK)

    def _add(self, text: str, *, plain: bool = False) -> None:
        if not (text := text.lstrip(" \n") if self._starts_line else text):
            return
        self._starts_line = text[-1] == "\n"
        stars = "" if plain else "".join(self._stars)
        if not self._runs or self._runs[-1][0] != stars:
            self._runs.append((stars, []))
        self._runs[-1][1].append(text)

    def _emphasised(self) -> Iterator[str]:
        """Emphasis that Solo would show as asterisks, as within a word, is left off."""
        runs = [(stars, "".join(texts)) for stars, texts in self._runs]
        before = " "
        for (stars, text), (_, following) in zip(runs, [*runs[1:], ("", " ")], strict=False):
            if stars and (words := text.strip()) and not words.endswith("\\"):
                lead, _, trail = text.partition(words)
                starred = f"{lead}{stars}{words}{stars}{trail}"
                probe = (before + starred + following[:1]).replace("\\*", "x")
                if "*" not in "".join(marked([probe])):
                    text = starred
            before = text[-1:] or before
            yield text
