"""Setting a report's tables for the terminal."""

import shutil
from collections.abc import Iterator, Sequence

from wcwidth import ljust, width, wrap

from solo.playtest.report import Bar, Report, Section
from solo.script.prose import harmless

BAR = 20  # cells
MOST_ROWS = 60  # of one table; JSON and HTML have the rest
_EIGHTHS = " ▏▎▍▌▋▊▉"


def report_text(report: Report) -> str:
    lines = [report.title]
    for section in report.sections:
        lines += ["", section.title, *_table(section)]
        for note in section.notes:
            lines += wrap(note, _columns(), initial_indent="  ", subsequent_indent="    ")
    return harmless("\n".join(lines))


def _table(section: Section) -> Iterator[str]:
    """Bars are drawn if there is room for them."""
    rows = section.rows if section.whole else section.rows[:MOST_ROWS]
    for bar in (BAR, BAR // 2, 0):
        cells = [
            *([section.columns] if any(section.columns) and rows else []),
            *([_cell(cell, bar) for cell in row] for row in rows),
        ]
        widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
        if sum(widths) + 2 * len(widths) <= _columns():
            break
    for row in cells:
        yield _line(row, widths)
    if len(section.rows) > len(rows):
        yield f"  and {len(section.rows) - MOST_ROWS:,} more, which --json and --html list"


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
