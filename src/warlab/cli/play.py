import functools
import json

import attrs
import click

from warlab.cli import shared
from warlab.errors import InputError, WarlabError
from warlab.plumbing import files
from warlab.plumbing.words import printable
from warlab.render.formats.choosing import picture_format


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
@click.option("--all-rounds", is_flag=True, help="Show all of a very long game, not just its ends.")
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
    all_rounds: bool,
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
    from warlab.engines.reference.events import Watcher, to_all
    from warlab.render.transcript import LONGEST_WHOLE_GAME, Excerpt, Transcript, ending
    from warlab.rulebook.advice import warnings_before_play
    from warlab.runs.single import SingleGame

    resolver = Resolver(plugins)
    if len(words) > 1:
        resolver.refuse_misspelling(words, 1)
        raise InputError(
            f"play takes one variant, and {words[1]!r} is a word too many. Join rules with +, and "
            'put a hand in quotes, as in --hand "A K 10".'
        )
    chosen = resolver.one(words[0])
    single = SingleGame(chosen, hands, seed, game, max_rounds, deck=deck, warn=shared.warn)
    title = f"{chosen.name}, --seed {single.seed} --game {single.number}"
    write = functools.partial(print, file=shared.results())
    excerpt = Excerpt(write, None if all_rounds else LONGEST_WHOLE_GAME)
    transcript = None if format == "json" else Transcript(single.book, excerpt)
    watchers: list[Watcher] = [transcript] if transcript else []
    if plot is not None:
        picture = picture_format(plot)
        files.check_outputs([plot], resolver.files_read())
        from warlab.render.plots.game_plot import GamePlot

        watchers.append(game_plot := GamePlot())
    for text in [
        *resolver.warnings(),
        *resolver.experiment_warnings(),
        *warnings_before_play(single.book),
    ]:
        shared.warn(text)

    if transcript:
        shared.say(title)
    playing = single.start(to_all(watchers))
    try:
        result = single.finish(playing)
    except WarlabError:
        if transcript:
            transcript.round(playing.state, finished=False)
        raise
    finally:
        excerpt.finish()
    if transcript:
        write(f"\n{ending(result)}")
        for name, total in result.counts.items():
            shared.say(f"{printable(name)}: {total:,}")
    else:
        write(json.dumps({"variant": chosen.name, **attrs.asdict(result)}, indent=2))
    if plot is not None:
        files.write(plot, game_plot.picture([title, ending(result)], picture))
