"""Cutting a reply that is taller than the window into pages."""

from collections.abc import Collection, Iterator, Sequence

SHORTEST = 4  # lines in a page, however small the window


def pages(lines: Sequence[str], headings: Collection[int], room: int) -> Iterator[Sequence[str]]:
    """`headings` are the blank lines that come before one. No page is taller than `room`."""
    room, start = max(room, SHORTEST), 0
    while len(lines) - start > room:
        end = _break(lines, headings, start, room)
        yield lines[start:end]
        start = end + (not lines[end])  # a pause has a blank line of its own
    yield lines[start:]


def _break(lines: Sequence[str], headings: Collection[int], start: int, room: int) -> int:
    """Before a heading, if that costs no further pause, or else between paragraphs."""

    def pauses_after(end: int) -> int:
        return (len(lines) - end - 2) // room

    full = start + room
    gaps = [end for end in range(full, start, -1) if not lines[end] and end - 2 not in headings]
    free = [end for end in gaps if end in headings and pauses_after(end) <= pauses_after(gaps[0])]
    return next(iter(free + [end for end in gaps if end - start > room // 2]), full)
