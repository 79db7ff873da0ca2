"""`warlab play`: prints one game round by round, or a row for each deal of a file."""

import json
from typing import TYPE_CHECKING, Any

import attrs
import click

from warlab.analysis.view_options import View
from warlab.cli import shared
from warlab.cli.output import check_outputs, write_report
from warlab.errors import InputError
from warlab.plumbing.caller import Terminal
from warlab.plumbing.words import printable
from warlab.render.formats.choosing import choose_format, picture_format
from warlab.runs.planning.request import Request

if TYPE_CHECKING:
    from warlab.catalogue.resolve import Resolver
    from warlab.catalogue.variant import Variant
    from warlab.engines.reference.events import Watcher
    from warlab.game.outcomes import GameSummary
    from warlab.render.prose.players import Players
    from warlab.runs.single import SingleGame

_ONE_GAME_ONLY = ("hand", "deck", "game", "any_order", "all_rounds", "plot")


@click.command("play", short_help="Watch one game, or play a file of deals.")
@click.argument("words", metavar="VARIANT", nargs=-1, required=True)
@shared.seed_option
@click.option("--game", metavar="N", help="Which game of that seed's run.  [default: 1]")
@click.option(
    "--hand",
    metavar="CARDS",
    multiple=True,
    help="One seat's cards, top first. Give one for each seat; they replace the deck.",
)
@click.option(
    "--deck", metavar="CARDS", help="One list of cards, dealt round the table from seat 1."
)
@click.option(
    "--deals", metavar="FILE", help="Play each line's deal, such as A K / 2 9, and give its row."
)
@shared.flags(Request, "any_order")
@click.option("--all-rounds", is_flag=True, help="Show all of a very long game, not just its ends.")
@shared.flags(View, "players")
@shared.max_rounds_option
@shared.plugin_option
@shared.plot_option
@shared.format_option("text", "json", "table", "markdown", "csv")
@click.option("--output", metavar="FILE", help="Write the rows of --deals here.")
def command(words: tuple[str, ...], plugins: tuple[str, ...], **options: Any) -> None:
    """Play one game of VARIANT. Face-down cards are shown in brackets, or as # if space is short.

    \b
    Examples:
      warlab play last-card-up --seed 48213 --game 70112
      warlab play classic --hand "A K 10" --hand "2 JK 9h"
      warlab play players=3 --deck "A K 10 2 JK 9h"
      warlab play bataille --deals deals.txt --format csv
    """
    from warlab.catalogue.resolve import Resolver

    resolver = Resolver(plugins)
    if len(words) > 1:
        resolver.refuse_misspelling(words, 1)
        raise InputError(
            f"play takes one variant, and {words[1]!r} is a word too many. Join rules with +, and "
            'put a hand in quotes, as in --hand "A K 10".'
        )
    variant = resolver.one(words[0])
    for text in [*resolver.warnings(), *resolver.experiment_warnings()]:
        shared.warn(text)
    play = _play_one_game if options["deals"] is None else _play_deals
    play(resolver, variant, options)


def _play_deals(resolver: "Resolver", variant: "Variant", options: dict[str, Any]) -> None:
    from warlab.one_game import refuse_beside_deals, results_of_deals

    refuse_beside_deals(**{name: options[name] for name in _ONE_GAME_ONLY})
    deals, output = options["deals"], options["output"]
    format = choose_format("table" if options["format"] == "text" else options["format"], output)
    if format == "html":
        raise InputError("A list of deals has no HTML page. End the name in .csv, .json or .txt.")
    check_outputs([output], [*resolver.files_read(), deals])
    settings = options["seed"], options["max_rounds"], options["players"]
    write_report(results_of_deals(variant, deals, *settings, Terminal(shared.warn)), format, output)


def _play_one_game(resolver: "Resolver", variant: "Variant", options: dict[str, Any]) -> None:
    from warlab.engines.reference.events import combine_watchers
    from warlab.render.game.narration import ending
    from warlab.render.rules.wording import checked_players
    from warlab.rulebook.account.advice import warnings_before_play
    from warlab.runs.single import History, SingleGame

    format, plot = options["format"], options["plot"]
    if options["output"] is not None or format not in (None, "text", "json"):
        flag = f"--format {format}" if options["output"] is None else "--output"
        raise InputError(f"{flag} is for the rows of --deals. One game is printed as text or json.")
    single = SingleGame(
        variant,
        options["hand"],
        options["seed"],
        options["game"],
        options["max_rounds"],
        deck=options["deck"],
        any_order=bool(options["any_order"]),
        warn=shared.warn,
    )
    players = checked_players(options["players"], single.book.setup.seats)
    if plot is not None:
        picture_format(plot)
        check_outputs([plot], resolver.files_read())
    for text in warnings_before_play(single.book):
        shared.warn(text)

    # Only a picture needs every round kept.
    history = History()
    watchers: list[Watcher] = [] if plot is None else [history]
    if format == "json":
        result = single.play(combine_watchers(watchers))
        shared.say(json.dumps({"variant": variant.name, **attrs.asdict(result)}, indent=2))
    else:
        result = _print_transcript(single, players, options["all_rounds"], watchers)
    if plot is not None:
        from warlab.render.plots.canvas import save_or_return
        from warlab.render.plots.game_plot import game_figure

        title = [single.title, ending(result, players)]
        save_or_return(game_figure(history.held, history.war_rounds, title, players), plot)


def _print_transcript(
    single: "SingleGame", players: "Players", all_rounds: bool, watchers: "list[Watcher]"
) -> "GameSummary":
    """Play the game, and print each round as it ends."""
    from warlab.render.game.narration import ending
    from warlab.render.game.played import record_game
    from warlab.render.game.records import LONGEST_WHOLE_GAME, GameRecord
    from warlab.render.game.transcript import Transcript

    transcript = Transcript(single.book, players)

    def write(record: GameRecord) -> None:
        shared.say("\n".join(transcript.lines(record)))

    shared.say("\n".join([single.title, *transcript.opening()]))
    longest = None if all_rounds else LONGEST_WHOLE_GAME
    result = record_game(single, players, write, longest, *watchers)
    shared.say(f"\n{ending(result, players)}")
    for name, total in result.counts.items():
        shared.say(f"{printable(name)}: {total:,}")
    return result
