"""Setting a report's tables for the terminal."""

import shutil
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from wcwidth import ljust, width, wrap

from solo.playtest.report import Bar, Report, Section
from solo.script.prose import harmless

BAR = 20  # cells
MOST_ROWS = 20  # of one table; JSON and HTML have the rest
NARROWEST_NAMES, ROOMY_NAMES = 14, 36  # cells, for a first column that has to be wrapped
_EIGHTHS = " ▏▎▍▌▋▊▉"


def report_text(report: Report) -> str:
    lines = wrap(report.title, _columns())
    for section in [each for each in report.sections if each.has_text]:
        lines += ["", *wrap(section.title, _columns()), *_table(section)]
        for point in section.points:
            lines += wrap(point, _columns(), initial_indent="  • ", subsequent_indent="    ")
        for note in section.notes:
            lines += wrap(note, _columns(), initial_indent="  ", subsequent_indent="    ")
    return harmless("\n".join(lines))


def _table(section: Section) -> Iterator[str]:
    """Bars are drawn if there is room for them, and long names are wrapped."""
    if not section.rows:
        return
    rows = section.rows if section.whole else section.rows[:MOST_ROWS]
    heading = [section.columns] if any(section.columns) else []
    # The last resort leaves the heading out of the widths, so that it is wrapped.
    for bar, measured in ((BAR, heading), (BAR // 2, heading), (0, heading), (0, [])):
        cells = [[_cell(cell, bar) for cell in row] for row in rows]
        words = [[max(name.split(), key=width, default="") for name in row] for row in heading]
        widths = [max(map(width, own)) for own in zip(*measured, *words, *cells, strict=True)]
        room = _columns() - sum(widths[1:]) - 2 * len(widths)
        if room >= (widths[0] if bar == BAR else min(widths[0], ROOMY_NAMES)):
            break
    widths[0] = min(widths[0], max(room, NARROWEST_NAMES))
    for name, *rest in (*heading, *cells):
        parts = [_wrapped(name, widths[0], "  "), *map(_wrapped, rest, widths[1:])]
        yield from (_line(line, widths) for line in zip_longest(*parts, fillvalue=""))
    if len(section.rows) > len(rows):
        yield f"  and {len(section.rows) - MOST_ROWS:,} more, which --json and --html list"


def _wrapped(text: str, room: int, indent: str = "") -> list[str]:
    if width(text) <= room:
        return [text]
    return wrap(text, room, subsequent_indent=indent + " " * (len(text) - len(text.lstrip())))


def _line(row: Sequence[str], widths: Sequence[int]) -> str:
    cells = [ljust(cell, room) for cell, room in zip(row, widths, strict=True)]
    return "  ".join(["", *cells]).rstrip()


def _cell(cell: str | Bar, bar: int) -> str:
    if isinstance(cell, str) or not bar:
        return str(cell)
    whole, part = divmod(round(cell.share * bar * 8), 8)
    return f"{('█' * whole + _EIGHTHS[part].strip()).ljust(bar)} {cell}"


def _columns() -> int:
    return max(40, shutil.get_terminal_size().columns)
