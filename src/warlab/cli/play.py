import json

import attrs
import click

from warlab.analysis.view_options import View
from warlab.cli import shared
from warlab.errors import InputError
from warlab.plumbing import files
from warlab.plumbing.words import printable
from warlab.render.formats.choosing import picture_format
from warlab.runs.planning.request import Request


@click.command("play", short_help="Watch one game, round by round.")
@click.argument("words", metavar="VARIANT", nargs=-1, required=True)
@shared.seed_option
@click.option("--game", metavar="N", help="Which game of that seed's run.  [default: 1]")
@click.option(
    "--hand",
    "hands",
    metavar="CARDS",
    multiple=True,
    help="One seat's cards, top first. Give one for each seat; they replace the deck.",
)
@click.option(
    "--deck", metavar="CARDS", help="One list of cards, dealt round the table from seat 1."
)
@shared.flags(Request, "any_order")
@click.option("--all-rounds", is_flag=True, help="Show all of a very long game, not just its ends.")
@shared.flags(View, "players")
@shared.max_rounds_option
@shared.plugin_option
@shared.plot_option
@shared.format_option("text", "json")
def command(
    words: tuple[str, ...],
    seed: str | None,
    game: str | None,
    hands: tuple[str, ...],
    deck: str | None,
    any_order: bool | None,
    all_rounds: bool,
    players: tuple[str, ...],
    max_rounds: str | None,
    plugins: tuple[str, ...],
    plot: str | None,
    format: str | None,
) -> None:
    """Play one game of VARIANT. Face-down cards are shown in brackets, or as # if space is short.

    \b
    Examples:
      warlab play last-card-up --seed 48213 --game 70112
      warlab play classic --hand "A K 10" --hand "2 JK 9h"
      warlab play players=3 --deck "A K 10 2 JK 9h"
    """
    from warlab.catalogue.resolve import Resolver
    from warlab.engines.reference.events import to_all
    from warlab.render.game.deeds import ending
    from warlab.render.game.played import record_game
    from warlab.render.game.records import LONGEST_WHOLE_GAME, GameRecord
    from warlab.render.game.transcript import Transcript
    from warlab.render.rules.wording import seated
    from warlab.rulebook.advice import warnings_before_play
    from warlab.runs.single import History, SingleGame

    resolver = Resolver(plugins)
    if len(words) > 1:
        resolver.refuse_misspelling(words, 1)
        raise InputError(
            f"play takes one variant, and {words[1]!r} is a word too many. Join rules with +, and "
            'put a hand in quotes, as in --hand "A K 10".'
        )
    chosen = resolver.one(words[0])
    single = SingleGame(
        chosen,
        hands,
        seed,
        game,
        max_rounds,
        deck=deck,
        any_order=bool(any_order),
        warn=shared.warn,
    )
    names = seated(players, single.book.setup.seats)
    if plot is not None:
        picture_format(plot)
        files.check_outputs([plot], resolver.files_read())
    for text in [
        *resolver.warnings(),
        *resolver.experiment_warnings(),
        *warnings_before_play(single.book),
    ]:
        shared.warn(text)

    # Only a picture needs every round kept.
    history = History()
    watchers = [] if plot is None else [history]
    if format == "json":
        result = single.play(to_all(watchers))
        shared.say(json.dumps({"variant": chosen.name, **attrs.asdict(result)}, indent=2))
    else:
        transcript = Transcript(single.book, names)

        def write(record: GameRecord) -> None:
            shared.say("\n".join(transcript.lines(record)))

        shared.say("\n".join([single.title, *transcript.opening()]))
        longest = None if all_rounds else LONGEST_WHOLE_GAME
        result = record_game(single, names, write, longest, *watchers)
        shared.say(f"\n{ending(result, names)}")
        for name, total in result.counts.items():
            shared.say(f"{printable(name)}: {total:,}")
    if plot is not None:
        from warlab.render.plots.canvas import kept_or_saved
        from warlab.render.plots.game_plot import game_figure

        title = [single.title, ending(result, names)]
        kept_or_saved(game_figure(history.held, history.war_rounds, title, names), plot)
