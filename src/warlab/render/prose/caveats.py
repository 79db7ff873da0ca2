"""The notes under a comparison's table, which say what could make its figures mislead.

Each appears only if it is about something that is shown. A note that names a flag, a term or an
engine is a `Message`, which keeps that part separate from the fact. So the lab can give the fact
with advice of its own.
"""

from collections.abc import Iterator, Sequence

from warlab.analysis.differences import shifted_rules
from warlab.analysis.figures import Analysis, change_of
from warlab.analysis.results import VariantResult
from warlab.analysis.verdicts import Verdict, verdict
from warlab.engines.choice import SMALL_RUN
from warlab.errors import listed
from warlab.game.measures import COURSE_MEASURES, LENGTH, Measure, built_in_measures
from warlab.plumbing.messages import Message
from warlab.plumbing.words import counted
from warlab.render import column_names, columns
from warlab.render.column_names import DifferenceIn, Name
from warlab.render.prose import comeback_words, effect_words, group_words
from warlab.render.prose.sentences import names_of
from warlab.runs import target
from warlab.runs.stats import ENOUGH_GAMES

# The classic game lays about 1.2 cards a round.
_MANY_CARDS_A_ROUND = 1.5
_MORE_GAMES = "Try more --games."


def about_the_game(analysis: Analysis) -> list[str]:
    """The notes that are about what was played and timed, and not about statistics."""
    notes = _variant_notes(analysis)
    shown = column_names.shown_names(analysis)
    return [
        *_typed_hands(analysis),
        *notes,
        *_untallied(analysis, shown),
        *_timing(analysis, shown),
    ]


def _variant_notes(analysis: Analysis) -> list[str]:
    """The notes that the run stored about its variants, reworded to start with their labels."""
    notes = (
        result.label + note.removeprefix(result.name)
        if note.startswith(f"{result.name} ")
        else note
        for result in analysis.results
        for note in analysis.record(result).notes
    )
    # They are saved as finished sentences, and name rules by their terms.
    return [Message(detail=note) for note in dict.fromkeys(notes)]


def _typed_hands(analysis: Analysis) -> Iterator[str]:
    """Notes on the typed hands that every game started from."""
    settings = analysis.run.settings
    if settings.hands:
        yield f"These hands replace the deck and the deal: {' / '.join(settings.hands)}."
    if settings.any_order and not settings.all_deals:
        yield "Each game shuffles each of them."
    elif settings.hands and not settings.any_order:
        advice = "If you do not know it, --any-order shuffles them."
        yield Message("Their order was taken as typed.", advice, "any_order")


def caveats(analysis: Analysis) -> Iterator[str]:
    """Yield every note, in the order in which a report gives them."""
    results = analysis.results
    shown = column_names.shown_names(analysis)
    differences = [name.measure for name in shown if isinstance(name, DifferenceIn)]
    yield from _typed_hands(analysis)
    if len(results) == 2:
        # The conclusion gives this one, whatever the columns are.
        differences = list(dict.fromkeys([*differences, analysis.measure]))
    if differences:
        yield from _pairing(analysis, differences)
    if len(results) == 2 or "winner-changed" in shown:
        yield from _shifted_streams(analysis)
    yield from _variant_notes(analysis)
    yield from _engines(results)
    yield from comeback_words.notes(analysis)
    yield from group_words.cautions(analysis)
    yield from effect_words.notes(analysis)
    yield from _untallied(analysis, shown)
    yield from _uncounted(analysis, differences)
    yield from _precision(analysis)
    has_means = differences or any(isinstance(n, Measure) and not n.is_share for n in shown)
    if has_means and any(_has_few_finished(analysis, result) for result in results):
        fact = "With so few finished games, the intervals of lengths are rough."
        yield Message(fact, _MORE_GAMES, "games")
    yield from _rare(analysis, shown)
    yield from _timing(analysis, shown)


def _engines(results: Sequence[VariantResult]) -> Iterator[str]:
    """Notes on the variants that the reference engine played."""
    # A small run's engine depends on what happens to be compiled, which no report should show.
    slow = [r for r in results if r.engine == "reference" and r.engine_reason != SMALL_RUN]
    for reason in dict.fromkeys(result.engine_reason for result in slow):
        names = names_of([result for result in slow if result.engine_reason == reason])
        why = f": {reason}" if reason else ""
        yield Message(detail=f"{names} ran on the reference engine{why}.")


def _has_few_finished(analysis: Analysis, result: VariantResult) -> bool:
    """Whether more games would make a variant's mean length much surer."""
    settings, rounds = analysis.run.settings, result.rounds
    is_one_game = settings.hands and rounds.games >= ENOUGH_GAMES and rounds.min == rounds.max
    return not analysis.exact and not is_one_game and 0 < result.finished < 10 * ENOUGH_GAMES


def _pairing(analysis: Analysis, measures: Sequence[Measure]) -> Iterator[str]:
    """Notes on how the differences in these measures were worked out."""
    baseline, *others = analysis.results
    paired = [result for result in others if analysis.record(result).paired]
    if unpaired := [result for result in others if not analysis.record(result).paired]:
        why = "the distinct deals differ" if analysis.exact else "the deck or the deal differs"
        yield f"Unpaired, as {why} from {baseline.label}: {names_of(unpaired)}."
    partly = [r for r in paired if any(analysis.covers_some_deals(r, m) for m in measures)]
    if partly and len(others) > 1:
        yield (
            f"For {names_of(partly)}, the difference covers only the deals that {baseline.label} "
            "finished too, so it is not the gap between the two means."
        )
    if analysis.exact:
        return
    if len(others) > 1:
        yield (
            f"Differences are adjusted for {len(others)} comparisons (Bonferroni), so that "
            "the intervals within one column hold together at 95%."
        )
    for measure in measures:
        yield from _few_differ(analysis, paired, measure)


def _few_differ(
    analysis: Analysis, paired: Sequence[VariantResult], measure: Measure
) -> Iterator[str]:
    """Notes on paired differences that have no interval, or one that may be too narrow."""
    baseline, name = analysis.results[0].label, columns.label(analysis, measure)

    def judged(found: Verdict) -> list[VariantResult]:
        return [result for result in paired if verdict(analysis, result, measure) is found]

    if few := judged(Verdict.FEW_DEALS_DIFFER):
        yield Message(
            f"For {names_of(few)}, fewer than {counted(ENOUGH_GAMES, 'deal')} differ from "
            f"{baseline} in {name}: too few for an interval.",
            _MORE_GAMES,
            "games",
        )
    # More games may be no help here, since the rules may be unable to change this measure.
    same = [
        r for r in judged(Verdict.NO_DEAL_DIFFERS) if not analysis.covers_some_deals(r, measure)
    ]
    if same:
        yield (
            f"For {names_of(same)}, no deal played differs from {baseline} in {name}, so there is "
            "no interval."
        )
    changes = ((result, change_of(result, measure)) for result in paired)
    uncounted = [result for result, change in changes if change and change.differing is None]
    if uncounted and not measure.is_share:
        yield (
            "This run was saved without a count of the deals that differ. If they are few for "
            f"{names_of(uncounted)}, the interval of the difference is too narrow."
        )


def _shifted_streams(analysis: Analysis) -> Iterator[str]:
    """A note if a rule draws other random numbers in a variant than in the baseline."""
    baseline, *others = analysis.run.variants
    shifted = {v.name: shifted_rules(v, baseline) for v in others if v.paired}
    if results := [result for result in analysis.results if shifted.get(result.name)]:
        rules = dict.fromkeys(rule for each in shifted.values() for rule in each)
        yield Message(
            f"A rule draws other random numbers in {names_of(results)} than in "
            f"{analysis.results[0].label}, so winners cannot be compared deal by deal.",
            f"To keep the same draws for {listed(rules)}, name the added rule last.",
        )


def _untallied(analysis: Analysis, shown: Sequence[Name]) -> Iterator[str]:
    """Notes on what was asked for, but is not in a saved run."""
    if analysis.view.needs_course and not analysis.run.settings.tracks_course:
        yield Message(
            "This run did not track who leads in each game, so it has no comebacks, "
            f"{listed((measure.label for measure in COURSE_MEASURES), 'or')}.",
            "To get them, start a new run with --comebacks.",
            "comebacks",
        )
    tallies = [variant.tally for variant in analysis.run.variants]
    paired = [variant.tally for variant in analysis.run.variants[1:] if variant.paired]
    lacking = []
    tracks_course = analysis.run.settings.tracks_course
    for measure in built_in_measures(tracks_course) if analysis.run.played else ():
        if measure in shown and any(measure.name not in tally.histograms for tally in tallies):
            lacking.append(columns.label(analysis, measure))
        changes = (change_of(result, measure) for result in analysis.results[1:])
        if DifferenceIn(measure) in shown and not all(changes):
            lacking.append(f"the difference in {columns.label(analysis, measure)}")
    if "differing" in shown and any(tally.differing is None for tally in paired):
        lacking.append("the number of deals that differ")
    if lacking:
        yield f"This run began before warlab tallied {listed(lacking)}. A new run would have it."


def _uncounted(analysis: Analysis, differences: Sequence[Measure]) -> Iterator[str]:
    """Notes on variants that have no rule to count a measure which is compared."""
    for measure in differences if len(analysis.results) > 1 else ():
        lacking = [r for r in analysis.results if measure.label not in r.counts]
        if measure.is_count and lacking:
            yield Message(
                f"No rule of {names_of(lacking)} counts {columns.label(analysis, measure)}.",
                "--with adds a rule to every variant.",
                "with_",
            )


def _precision(analysis: Analysis) -> Iterator[str]:
    """Notes on whether `--precision` was reached."""
    run, results = analysis.run, analysis.results
    precision, measure = run.settings.precision, target.precision_measure(run)
    if precision is None or not run.complete:
        return
    if measure is None:
        yield f"No rule counted {precision.measure}, so there is no mean to pin down."
        return
    wanted = f"± {precision}" if precision.relative else f"± {precision} {measure.unit}"
    absent = [r for r in results if not target.games_showing(analysis.record(r).tally, measure)]
    if measure.is_share:
        absent = []
    if absent:
        what = "finished" if measure == LENGTH else f"had any {columns.label(analysis, measure)}"
        yield f"No game of {names_of(absent)} {what}, so there is no mean to pin down."
    if target.games_for_precision(run) > run.played:
        fact = f"Not every mean is known to {wanted}."
        yield Message(fact, "--games was reached before the precision.", "games")
    elif len(absent) < len(results):
        what = f"{'share' if measure.is_share else 'mean'} of {columns.label(analysis, measure)}"
        what = "mean length" if measure == LENGTH else what
        yield f"Played until every {what} was known to {wanted}."


def _rare(analysis: Analysis, shown: Sequence[Name]) -> Iterator[str]:
    """Notes on measures that are 0 in nearly every game."""
    asked = [analysis.measure, *analysis.counted, *column_names.asked_for(analysis)]
    for measure in () if analysis.exact else (m for m in shown if isinstance(m, Measure)):
        if measure.is_share or measure == LENGTH or measure not in asked:
            continue
        showing = {
            r.name: target.games_showing(analysis.record(r).tally, measure)
            for r in analysis.results
        }
        if rare := [
            r for r in analysis.results if 0 < showing[r.name] < ENOUGH_GAMES <= r.finished
        ]:
            yield (
                f"Fewer than {ENOUGH_GAMES} games of {names_of(rare)} have any "
                f"{columns.label(analysis, measure)}, so that mean's interval is rough."
            )


def _timing(analysis: Analysis, shown: Sequence[Name]) -> Iterator[str]:
    """Notes on what makes the minutes, or the shares of `--within`, too low."""
    view, results, cutoff = analysis.view, analysis.results, analysis.run.settings.max_rounds
    limits = [w.rounds or w.cards_laid or 0 for r in results if r.outcomes.cutoff for w in r.within]
    if any(limit > cutoff for limit in limits):
        yield Message(
            f"Games were stopped after {counted(cutoff, 'round')}, which is before the limit, so "
            "the shares that are over in time are lower bounds.",
            "Raise --max-rounds to cover --within.",
            "max_rounds",
        )
    shows_time = "minutes" in shown or any(deadline.seconds for deadline in view.within)
    heavy = [
        result
        for result in results
        if (result.cards_laid.mean or 0) > _MANY_CARDS_A_ROUND * (result.rounds.mean or 0)
    ]
    if shows_time and heavy and not view.seconds_per_card:
        yield Message(
            f"Timing by rounds flatters {names_of(heavy)}, where a seat lays over "
            f"{_MANY_CARDS_A_ROUND} cards a round.",
            "Try --seconds-per-card.",
            "seconds_per_card",
        )
