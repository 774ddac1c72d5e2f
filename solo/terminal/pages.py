"""Cutting a reply that is taller than the window into pages."""

from collections.abc import Collection, Iterator, Sequence

SHORTEST = 4  # lines in a page, however small the window


def pages(
    lines: Sequence[str], headings: Collection[int], room: int, known: int = 0
) -> Iterator[Sequence[str]]:
    """No page has more than `room` lines, apart from the first few, which are `known` already.

    `headings` are the blank lines that come before one.
    """
    room, start, unread = max(room, SHORTEST), 0, known
    while len(lines) - unread > room:
        end = _break(lines, headings, unread, room)
        start, page = end + (not lines[end]), lines[start:end]
        yield [*page, *lines[end:start]]
        unread = start
    yield lines[start:]


def _break(lines: Sequence[str], headings: Collection[int], start: int, room: int) -> int:
    """Before a heading, if that costs no further pause, or else between paragraphs."""

    def pauses_after(end: int) -> int:
        return (len(lines) - end - 2) // room

    full = start + room
    gaps = [end for end in range(full, start, -1) if not lines[end] and end - 2 not in headings]
    free = [end for end in gaps if end in headings and pauses_after(end) <= pauses_after(gaps[0])]
    return next(iter(free + [end for end in gaps if end - start > room // 2]), full)
