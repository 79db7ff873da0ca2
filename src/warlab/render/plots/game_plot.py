"""A picture of one game: each seat's cards, round by round."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from warlab.plumbing.words import printable
from warlab.render.plots import canvas, drawing
from warlab.render.prose.players import Players


def game_figure(
    history: Sequence[Sequence[int]],
    war_rounds: Sequence[int],
    title: Sequence[str],
    players: Players,
) -> Figure:
    """Draw a line for each seat's count of cards, with a mark above each round that had a war."""
    figure = canvas.new_figure(10, 4.4)
    axes = canvas.new_axes(figure, "\n".join(map(printable, title)))
    seats = list(zip(*history, strict=True))
    lines, names = [], [players.name(seat) for seat in range(1, len(seats) + 1)]
    for place, held in enumerate(seats):
        lines += axes.plot(held, **drawing.line_style(place, len(seats)))
    if war_rounds:
        top, where = [0.985] * len(war_rounds), axes.get_xaxis_transform()
        lines += axes.plot(war_rounds, top, "v", ms=5, color="#555555", transform=where)
        names.append("war")
    axes.set(xlabel="rounds played", ylabel="cards held or won")
    axes.set(xlim=(0, None), ylim=(0, 1.08 * max(1, *map(max, seats))))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    drawing.legend(axes, lines, names, loc="upper left", bbox_to_anchor=(1, 1))
    return figure
