"""A report as tables, which the terminal and HTML each set in their own way."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from attrs import Factory, define, frozen

from solo.adventure.model import Adventure

FINDINGS = "Findings"
AS_IT_IS = "as it is"  # the variant that others are compared with


@frozen(eq=False)
class Bar:
    """A share, to be drawn as well as written."""

    share: float
    low: float | None = None
    high: float | None = None
    text: str = ""  # in place of the percentage

    def __str__(self) -> str:
        if self.text:
            return self.text
        if self.low is None or self.high is None:
            return f"{self.share:.1%}"
        return f"{self.share:.1%} ({100 * self.low:.0f}–{100 * self.high:.0f})"


@frozen(eq=False)
class Chart:
    """Lines from the start of the story to its end, which a page draws."""

    title: str
    top: int
    lines: Mapping[str, Sequence[float]]


@frozen(eq=False)
class Section:
    title: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str | Bar]] = ()
    notes: Sequence[str] = ()
    whole: bool = False  # never to be cut short
    is_failure: bool = False
    points: Sequence[str] = ()  # set as a list
    charts: Sequence[Chart] = ()

    @property
    def has_text(self) -> bool:
        return bool(self.rows or self.notes or self.points)


@define(eq=False)
class Report:
    title: str
    sections: list[Section] = Factory(list)
    adventure: Adventure | None = None
    traffic: dict[str, float] = Factory(dict)  # by scene, for the map

    def html(self) -> str:
        from solo.graph.page import Annotations, map_values, templates

        drawn = self.adventure and map_values(self.adventure, Annotations(traffic=self.traffic))
        page = templates(Path(__file__).parent).get_template("report.html")
        return page.render(report=self, map=drawn)
