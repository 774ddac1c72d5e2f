"""What the figures in a menu mean, said once in a sitting, when each first shows."""

from collections.abc import Iterator

from solo import Passage, Reply, Span, Voice

_SPARE = (
    "Where the bonus die is already yours, more help is a spare advantage: "
    "it leaves the dice alone, and lets you pay for a larger miss."
)


class Primer:
    def __init__(self) -> None:
        self._said: set[str] = set()

    def news(self, reply: Reply) -> list[Passage]:
        fresh = {}
        for figure, meaning in _meanings(reply):
            if figure not in self._said:
                self._said.add(figure)
                fresh[figure] = meaning
        return [Passage(Voice.NOTICE, (Span(" ".join(fresh.values())),))] if fresh else []


def _meanings(reply: Reply) -> Iterator[tuple[str, str]]:
    for option in reply.options:
        if option.terms:
            yield "odds", "A percentage is your chance by the dice alone: type odds for the sums."
    for option in reply.options:
        if option.has_price:
            yield "cost", '"At a cost" also counts near misses, which you can pay to turn round.'
    for option in reply.options:
        if boost := option.boost:
            n = option.number
            yield "boost", f"Type {n}+ to choose {n} and spend {boost.price} on the roll."
            if boost.odds == option.odds:
                yield "spare", _SPARE
