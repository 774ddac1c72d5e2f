"""Tables of exact figures, set out alone or beside the same under other rules."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import Factory, frozen

from solo.playtest.report import AS_IT_IS, FINDINGS, Bar, Report, Section

SAME = 1e-12  # figures that are closer than this differ only by rounding

Cell = str | Bar


@frozen(eq=False, kw_only=True)
class _Stretched(Bar):
    """Drawn longer than its share, so that a chart of small shares has a shape."""

    written: float

    def __str__(self) -> str:
        return str(Bar(self.written))


@frozen(eq=False)
class Row:
    label: str
    figures: Mapping[str, float]  # by column
    under: str = ""  # a heading that it shares with its neighbours


@frozen(eq=False)
class Table:
    title: str
    corner: str  # the heading of the labels
    rows: Mapping[str, Row]  # by an id that is the same under any rules
    notes: Sequence[str] = ()
    shares: bool = True  # or else plain numbers, such as means
    drawn: int | None = None  # how many columns have bars, if not all
    terse: bool = False  # whether to leave out columns like the first, and unchanged rows
    stretched: str | None = None  # a column whose longest bar is drawn at full length
    beyond: Mapping[str, float] = Factory(dict)  # by column, the figure for a row that it lacks

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows.values() for name in row.figures))

    def cell(self, figure: float | None, *, drawn: bool = True) -> Cell:
        if figure is None:
            return ""
        if not self.shares:
            return f"{figure:,.2f}"
        return Bar(figure) if drawn else str(Bar(figure))


@frozen(eq=False)
class Figures:
    """The answer to one question: for a reader, and as JSON."""

    title: str
    tables: Sequence[Table]
    data: object

    def report(self) -> Report:
        return Report(self.title, [_section(table) for table in self.tables])

    def versus(self, other: "Figures", name: str) -> tuple[Report, object]:
        name = f"{name} (file)" if name == AS_IT_IS else name
        theirs = {table.title: table for table in other.tables}
        sections = [
            section
            for table in self.tables
            for section in _compared(table, theirs.get(table.title, table), name)
        ]
        if not any(_differs(table, theirs.get(table.title, table)) for table in self.tables):
            sections.append(
                Section(FINDINGS, points=[f"{name} makes no difference to these odds."])
            )
        variants = {AS_IT_IS: self.data, name: other.data}
        data = {"variants": variants, "difference": _difference(self.data, other.data)}
        return Report(self.title, sections), data


def _section(table: Table) -> Section:
    columns = _telling(table, table)
    drawn = columns[: table.drawn]
    rows = [
        (row, [table.cell(row.figures.get(name), drawn=name in drawn) for name in columns])
        for row in table.rows.values()
    ]
    if (name := table.stretched) is not None:
        longest = max(row.figures[name] for row, _ in rows)
        for row, cells in rows:
            share = row.figures[name]
            cells[columns.index(name)] = _Stretched(share / longest, written=share)
    return Section(table.title, [table.corner, *columns], _headed(rows), table.notes, whole=True)


def _compared(ours: Table, theirs: Table, name: str) -> Iterator[Section]:
    """A table for each column, since each becomes three."""
    columns = _telling(ours, theirs)
    for column in columns:
        rows, same = [], 0
        for row, before, after in _pairs(ours, theirs, column):
            change = _change(ours, before, after)
            if ours.terse and not change:
                same += 1
                continue
            cells = [ours.cell(figure, drawn=not ours.terse) for figure in (before, after)]
            rows.append((row, [*cells, change]))
        notes = [f"No change in {same:,} of {same + len(rows):,}."] if same else []
        notes += _notes(ours, theirs, name) if column == columns[-1] else []
        heading = f"{ours.title}: {column}" if column else ours.title
        headings = [ours.corner, AS_IT_IS, name, "difference"]
        yield Section(heading, headings, _headed(rows), notes, whole=True)


def _pairs(
    ours: Table, theirs: Table, column: str
) -> Iterator[tuple[Row, float | None, float | None]]:
    """Two spreads may have different rows. The one that starts lower has them in order."""
    first, second = (theirs, ours) if next(iter(ours.rows), "") in theirs.rows else (ours, theirs)
    for key, row in {**first.rows, **second.rows}.items():
        before, after = (
            each.rows[key].figures.get(column) if key in each.rows else each.beyond.get(column)
            for each in (ours, theirs)
        )
        if before is not None or after is not None:
            yield row, before, after


def _differs(ours: Table, theirs: Table) -> bool:
    pairs = (pair for column in ours.columns for pair in _pairs(ours, theirs, column))
    return any(_change(ours, before, after) for _, before, after in pairs)


def _change(table: Table, before: float | None, after: float | None) -> str:
    if before is None or after is None:
        return "gone" if after is None else "new"
    if abs(after - before) < SAME:
        return ""
    return f"{100 * (after - before):+.1f} points" if table.shares else f"{after - before:+,.2f}"


def _notes(ours: Table, theirs: Table, name: str) -> list[str]:
    return [*ours.notes, *(f"{name}: {note}" for note in theirs.notes if note not in ours.notes)]


def _telling(ours: Table, theirs: Table) -> list[str]:
    """The columns that are worth showing."""
    rows, columns = [*ours.rows.values(), *theirs.rows.values()], ours.columns or [""]
    if not ours.terse:
        return columns
    first, *rest = columns
    return [first, *(n for n in rest if any(r.figures.get(n) != r.figures[first] for r in rows))]


def _headed(rows: Sequence[tuple[Row, Sequence[Cell]]]) -> list[list[Cell]]:
    lines: list[list[Cell]] = []
    heading = ""
    for row, cells in rows:
        if row.under and row.under != heading and row.label:
            lines.append([row.under, *[""] * len(cells)])
        heading = row.under
        words = f"– {row.label}" if row.under and row.label else row.label or row.under
        lines.append([words, *cells])
    return lines


def _difference(before: object, after: object) -> object:
    """The same shape, with each chance as the second less the first."""
    if isinstance(before, list) and isinstance(after, list):
        later = {_case(each): each for each in after}
        return [_difference(each, later[_case(each)]) for each in before if _case(each) in later]
    if isinstance(before, dict) and isinstance(after, dict):
        return {
            key: _difference(before.get(key, 0.0), after.get(key, 0.0)) for key in before | after
        }
    return after - before if isinstance(before, float) and isinstance(after, float) else after


def _case(entry: Mapping[str, object]) -> tuple[object, ...]:
    """What an entry of a list is about, which no house rule changes."""
    return tuple(
        value for key, value in entry.items() if isinstance(value, int | str) and key != "terms"
    )
