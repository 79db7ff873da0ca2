"""A picture of one game: each seat's cards, round by round."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from warlab.engines.reference.events import Event
from warlab.engines.reference.state import State
from warlab.plumbing.words import printable
from warlab.render.plots import drawing


class GamePlot:
    def __init__(self) -> None:
        self._rounds: list[int] = []
        self._held: list[list[int]] = []
        self._wars: list[int] = []

    def __call__(self, state: State, event: Event) -> None:
        if event.kind in ("dealt", "round"):
            self._rounds.append(state.rounds)
            self._held.append([seat.holds + len(seat.score) for seat in state.seats])
        if event.kind == "round" and state.depth:
            self._wars.append(state.rounds)

    def picture(self, title: Sequence[str], format: str) -> bytes:
        with drawing.styled():
            figure = Figure(figsize=(10, 4.4))
            axes = figure.add_subplot()
            seats = list(zip(*self._held, strict=True))
            lines, names = [], [f"seat {seat}" for seat in range(1, len(seats) + 1)]
            for place, held in enumerate(seats):
                lines += axes.plot(self._rounds, held, **drawing.line_style(place, len(seats)))
            if self._wars:
                top = [0.985] * len(self._wars)
                where = axes.get_xaxis_transform()
                lines += axes.plot(self._wars, top, "v", ms=5, color="#555555", transform=where)
                names.append("war")
            axes.set(
                xlabel="rounds played",
                ylabel="cards held or won",
                title="\n".join(map(printable, title)),
            )
            axes.set(xlim=(0, None), ylim=(0, 1.08 * max(map(max, seats))))
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_locator(MaxNLocator(integer=True))
            drawing.legend(axes, lines, names, loc="upper left", bbox_to_anchor=(1, 1))
            return drawing.to_bytes(figure, format)
