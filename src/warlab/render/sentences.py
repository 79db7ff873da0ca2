"""The words around the table: what was run, the caveats, and the conclusion."""

from collections.abc import Iterator, Sequence

import attrs

from warlab.analysis.figures import Analysis
from warlab.analysis.results import VariantResult
from warlab.errors import listed
from warlab.game.cards import rank_label
from warlab.limits import DEFAULT_MAX_ROUNDS
from warlab.plumbing.words import counted
from warlab.render import numbers
from warlab.render.columns import NO_DIFFERENCE, too_few
from warlab.runs import goal
from warlab.runs.record import Run
from warlab.runs.stats import ENOUGH_GAMES

_MOST_NAMES = 3
_MOST_PERIODS = 8


@attrs.frozen
class Line:
    text: str
    command: str | None = None


def heading(analysis: Analysis) -> str:
    run, several = analysis.run, len(analysis.results) > 1
    if analysis.exact and run.complete:
        deals = "Every distinct deal" if several else f"All {counted(run.played, 'distinct deal')}"
        return f"{deals}, played once each. The figures are exact."
    if analysis.exact:
        return (
            f"Partial: stopped after {run.played:,} of {goal.most_games(run):,} deals. They are "
            "taken in order, so these figures are neither exact nor a fair sample."
        )
    games = counted(run.played, "game")
    if not run.complete:
        of = f" of {run.settings.games:,}" if not run.settings.precision else ""
        games = f"Partial: stopped after {run.played:,}{of} games"
    same = ", on the same deals" if all(variant.paired for variant in run.variants) else ""
    games += f" each{same}" if several else ""
    return f"{games} (--seed {run.settings.seed}). ± is a 95% interval."


def repeat_command(run: Run) -> str | None:
    if run.arguments is None:
        return None
    settings, words = run.settings, ["warlab compare", run.arguments]
    games = settings.games if run.complete or settings.all_deals else run.played
    words += ["--all-deals"] if settings.all_deals else [f"--seed {settings.seed}"]
    if games:
        words.append(f"--games {games}")
    if settings.precision:
        words.append(f"--precision {settings.precision}")
    if settings.max_rounds != DEFAULT_MAX_ROUNDS:
        words.append(f"--max-rounds {settings.max_rounds}")
    return " ".join(words + [f"--by {rank_label(rank)}" for rank in settings.by])


def _names(results: Sequence[VariantResult]) -> str:
    names = [result.name for result in results]
    if len(names) > _MOST_NAMES + 1:
        names[_MOST_NAMES:] = [f"{len(names) - _MOST_NAMES} others"]
    return listed(names)


def caveats(analysis: Analysis) -> Iterator[str]:
    run, results, baseline = analysis.run, analysis.results, analysis.results[0]
    if unpaired := [r for r in results if r.vs_baseline and not r.vs_baseline.paired]:
        why = "the distinct deals differ" if analysis.exact else "the deck or the deal differs"
        yield f"Unpaired, as {why} from {baseline.name}: {_names(unpaired)}."
    partly = [r for r in results if r.vs_baseline and (r.vs_baseline.pairs or r.games) < r.games]
    if partly and len(results) > 2:
        yield (
            f"For {_names(partly)}, the difference covers only the deals that {baseline.name} "
            "finished too, so it is not the gap between the two means."
        )
    if len(results) > 2 and not analysis.exact:
        yield (
            f"Differences are adjusted for {len(results) - 1} comparisons (Bonferroni), so that "
            "all their intervals hold together at 95%."
        )
    yield from dict.fromkeys(note for variant in run.variants for note in variant.notes)
    for reason in dict.fromkeys(r.engine_reason for r in results if r.engine == "reference"):
        slow = [r for r in results if r.engine == "reference" and r.engine_reason == reason]
        yield f"{_names(slow)} ran on the reference engine{f': {reason}' if reason else ''}."
    if (precision := run.settings.precision) and run.complete:
        target = f"± {precision}{'' if precision.relative else ' rounds'}"
        if endless := [result for result in results if not result.finished]:
            yield f"No game of {_names(endless)} finished, so there is no mean to pin down."
        if goal.games_for_precision(run) <= run.played:
            if len(endless) < len(results):
                yield f"Played until every mean length was known to {target}."
        else:
            yield f"--games was reached before the precision: not every mean is known to {target}."
    if not analysis.exact and any(0 < r.finished < 10 * ENOUGH_GAMES for r in results):
        yield "With so few finished games, the intervals of lengths are rough. Try more --games."
    if any(
        w.rounds > run.settings.max_rounds and r.outcomes.cutoff for r in results for w in r.within
    ):
        yield "--within reaches past --max-rounds, so its shares are lower bounds."


def conclusion(analysis: Analysis) -> Iterator[Line]:
    results = analysis.results
    finished = [result for result in results if result.finished]
    sentences = list(_unfinished(results))
    if len(results) > 2 and len(finished) > 1:
        sentences.append(_extremes(analysis, finished))
    elif len(results) == 2 and len(finished) == 2:
        sentences.append(_versus(analysis, results[1]))
    elif finished:
        sentences.append(_alone(analysis, finished[0]))
    if sentences:
        yield Line(" ".join(sentences))
    if analysis.view.examples:
        kinds = ("shortest", "longest", "cycle", "cutoff")
        yield from (
            _example(analysis, r, k, True) for r in results for k in kinds if k in r.examples
        )
    elif finished:
        longest = max(finished, key=lambda result: result.rounds.max or 0)
        for result in finished if analysis.exact else [longest]:
            yield _example(analysis, result, "longest", named=analysis.exact and len(results) > 1)
    for result in results:
        if result.periods and (analysis.exact or len(results) <= 2):
            yield Line(_periods(result))


def _unfinished(results: Sequence[VariantResult]) -> Iterator[str]:
    endless = [result for result in results if result.finished < result.games]
    endless.sort(key=lambda result: result.finished / result.games)
    for result in endless[:_MOST_NAMES]:
        counts = {"cycle": result.outcomes.cycle, "cutoff": result.outcomes.cutoff}
        kinds = listed(counted(count, kind) for kind, count in counts.items() if count)
        share = numbers.percent((result.games - result.finished) / result.games)
        yield f"{share} of {result.name} games never finished ({kinds})."
    if len(endless) > _MOST_NAMES:
        yield f"Nor did some games of {_names(endless[_MOST_NAMES:])}."
    if endless:
        yield "Lengths cover finished games only."


def _mean(result: VariantResult) -> str:
    return f"{result.rounds.mean:,.1f} rounds"


def _alone(analysis: Analysis, result: VariantResult) -> str:
    minutes = numbers.minutes(result.rounds.mean, analysis.view.seconds_per_round)
    return f"A game of {result.name} takes {_mean(result)} on average ({minutes} minutes)."


def _versus(analysis: Analysis, result: VariantResult) -> str:
    baseline, versus = analysis.results[0], result.vs_baseline
    assert versus is not None
    relative, changed = versus.rounds.relative, versus.winner_changed
    if relative is None:
        return "No deal was finished by both variants, so their lengths cannot be paired."
    if versus.rounds.detectable:
        size = numbers.percent(abs(relative), 0 if abs(relative) >= 0.095 else 1)
        way = "longer" if relative > 0 else "shorter"
        text = f"{result.name} makes a game {size} {way} than {baseline.name}"
    elif too_few(analysis, result):
        text = f"Too few games finished to tell {result.name} from {baseline.name}"
        changed = None
    else:
        same = "no difference" if analysis.exact else NO_DIFFERENCE
        text = f"{result.name} makes {same} to the length of {baseline.name}"
    if changed is not None:
        deals = f"changes the winner in {numbers.percent(changed)} of deals"
        text += f", and {deals if changed else 'changed no winner'}"
    if versus.pairs is not None and versus.pairs < result.games:
        text += f" (over the {counted(versus.pairs, 'deal')} that both finished)"
    return f"{text}."


def _extremes(analysis: Analysis, finished: Sequence[VariantResult]) -> str:
    scarce = [r for r in finished if r.finished < ENOUGH_GAMES and not analysis.exact]
    ranked = sorted((r for r in finished if r not in scarce), key=lambda r: r.rounds.mean or 0)
    if len(ranked) < 2:
        return "Too few games finished to rank the variants."
    left_out = f" Too few games finished to rank {_names(scarce)}." if scarce else ""
    if not analysis.clearly_apart(ranked[0], ranked[-1]):
        same = "no difference" if analysis.exact else NO_DIFFERENCE
        return f"There is {same} in length between the shortest and the longest.{left_out}"
    sentences = []
    for word, end in (("shortest", ranked[0]), ("longest", ranked[-1])):
        close = [r for r in ranked if r is not end and not analysis.clearly_apart(r, end)]
        level = (
            f", {'level with' if analysis.exact else 'too close to tell from'} {_names(close)}"
            if close
            else ""
        )
        sentences.append(f"The {word} is {end.name} ({_mean(end)}){level}.")
    return " ".join(sentences) + left_out


def _example(analysis: Analysis, result: VariantResult, kind: str, named: bool) -> Line:
    example, of = result.examples[kind], f" of {result.name}" if named else ""
    if kind in ("cycle", "cutoff"):
        text = f"The first {kind}{of}"
    else:
        rounds = (result.rounds.min if kind == "shortest" else result.rounds.max) or 0
        minutes = numbers.minutes(rounds, analysis.view.seconds_per_round)
        game = " game" if named or len(analysis.results) > 2 else ""
        text = f"The {kind}{game}{of} took {counted(rounds, 'round')} ({minutes} minutes)"
    if example.command:
        return Line(f"{text}:", example.command)
    which = " against ".join(example.hands) if example.hands else f"game {example.game}"
    return Line(f"{text}: {which}{'' if named else f' of {result.name}'}.")


def _periods(result: VariantResult) -> str:
    common = sorted(result.periods, key=lambda period: -result.periods[period])[:_MOST_PERIODS]
    words = [f"{period:,} ({counted(result.periods[period], 'deal')})" for period in sorted(common)]
    if rest := len(result.periods) - len(common):
        words.append(f"{rest:,} more, which --format json lists")
    return f"The cycles of {result.name} have period {listed(words)}."
