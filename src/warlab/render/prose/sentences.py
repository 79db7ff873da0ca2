"""The words around the table: what was run, and the conclusion."""

from collections.abc import Iterator, Sequence

from warlab.analysis.differences import games_compared
from warlab.analysis.figures import Analysis, change_of
from warlab.analysis.labels import BASE_GAME
from warlab.analysis.results import MeasureChange, VariantResult
from warlab.analysis.view_options import View
from warlab.errors import listed
from warlab.game.measures import LENGTH, WINS, Measure
from warlab.plumbing.options import as_flags
from warlab.plumbing.words import counted
from warlab.render.columns import NO_DIFFERENCE, label, too_few_games
from warlab.render.formats.blocks import Line
from warlab.render.prose import numbers
from warlab.render.prose.players import Players
from warlab.runs import target
from warlab.runs.stats import ENOUGH_GAMES

_MOST_NAMES = 3
_MOST_PERIODS = 8
# Unasked, a change in wins is told only if it is this large, and twice its margin of error.
_NOTABLE_SHARE = 0.01


def is_unfair_sample(analysis: Analysis) -> bool:
    """The first of all deals are not like the rest, so nothing is concluded from them."""
    return analysis.exact and not analysis.run.complete


def heading(analysis: Analysis) -> str:
    run, several = analysis.run, len(analysis.results) > 1
    if analysis.exact and run.complete:
        deal = "distinct order" if run.settings.any_order else "distinct deal"
        deals = f"Every {deal}" if several else f"All {counted(run.played, deal)}"
        deals += " of the hands given" if run.settings.any_order else ""
        return f"{deals}, played once each. The figures are exact."
    if is_unfair_sample(analysis):
        return (
            f"Partial: stopped after {run.played:,} of {target.most_games(run):,} deals. They are "
            "taken in order, so these figures are neither exact nor a fair sample."
        )
    games = counted(run.played, "game")
    if not run.complete:
        of = f" of {run.settings.games:,}" if not run.settings.precision else ""
        games = f"Partial: stopped after {run.played:,}{of} games"
    if several:
        games += " each"
    if run.settings.hands:
        games += ", from the hands given" + (", shuffled" if run.settings.any_order else "")
    elif several and all(variant.paired for variant in run.variants):
        games += ", on the same deals"
    return f"{games} (--seed {run.settings.seed}). ± is a 95% interval."


def shared_rules(analysis: Analysis) -> Iterator[str]:
    """What the labels leave out."""
    if shared := analysis.labelling.shared:
        base = f" ({BASE_GAME})" if BASE_GAME in analysis.labelling.labels.values() else ""
        yield f"Shared rules{base}: {shared}."
    if analysis.run.added:
        yield f"Every variant is played with {listed(analysis.run.added)}."


def names_of(results: Sequence[VariantResult]) -> str:
    names = [result.label for result in results]
    if len(names) > _MOST_NAMES + 1:
        names[_MOST_NAMES:] = [f"{len(names) - _MOST_NAMES} others"]
    return listed(names)


def conclusion(analysis: Analysis) -> str:
    results = analysis.results
    measured = [r for r in results if analysis.mean(r, analysis.measure)[0] is not None]
    sentences = list(_unfinished(results))
    if len(results) > 2 and len(measured) > 1:
        sentences.append(_extremes(analysis, measured))
    elif len(results) == 2 and len(measured) == 2:
        sentences.append(_versus(analysis, results[1]))
    elif measured:
        sentences.append(_alone(analysis, measured[0]))
    if analysis.measure != WINS and analysis.run.settings.hands and len(results) == 1:
        sentences.insert(0, _chances(analysis, results[0]))
    elif analysis.measure != WINS:
        sentences += _notable_wins(analysis)
    return " ".join(sentences)


def examples(analysis: Analysis) -> Iterator[Line]:
    """Games to look at: the longest, or all that --examples asks for."""
    results = analysis.results
    finished = [result for result in results if result.finished]
    if analysis.view.examples:
        kinds = ("shortest", "longest", "cycle", "cutoff")
        yield from (
            _example(analysis, r, k, True) for r in results for k in kinds if k in r.examples
        )
    elif finished:
        longest = max(finished, key=lambda result: result.rounds.max or 0)
        # The conclusion about two variants has the second as its subject.
        is_unclear = len(results) == 2 and longest is results[0]
        named = is_unclear or (analysis.exact and len(results) > 1)
        for result in finished if analysis.exact else [longest]:
            yield _example(analysis, result, "longest", named)


def periods(analysis: Analysis) -> Iterator[str]:
    if analysis.exact or len(analysis.results) <= 2:
        yield from (_periods(result) for result in analysis.results if result.periods)


def _unfinished(results: Sequence[VariantResult]) -> Iterator[str]:
    endless = [result for result in results if result.finished < result.games]
    endless.sort(key=lambda result: result.finished / result.games)
    for result in endless[:_MOST_NAMES]:
        counts = {"cycle": result.outcomes.cycle, "cutoff": result.outcomes.cutoff}
        kinds = listed(counted(count, kind) for kind, count in counts.items() if count)
        share = numbers.percent((result.games - result.finished) / result.games)
        yield f"{share} of {_games_of(result)} never finished ({kinds})."
    if len(endless) > _MOST_NAMES:
        yield f"Nor did some games of {names_of(endless[_MOST_NAMES:])}."
    if endless:
        yield "Lengths cover finished games only."


def _games_of(result: VariantResult) -> str:
    return f"{result.label} games" if result.label == result.name else f"games with {result.label}"


def _mean(analysis: Analysis, result: VariantResult) -> str:
    measure = analysis.measure
    mean = analysis.mean(result, measure)[0] or 0
    if measure.is_share:
        return numbers.percent(mean)
    if analysis.is_about_length:
        return f"{mean:,.1f} {measure.label}"
    return in_its_unit(mean, measure)


def in_its_unit(value: float, measure: Measure) -> str:
    unit = "" if measure.unit in measure.label else f" {measure.unit}"
    return numbers.plain(value) + unit


def _alone(analysis: Analysis, result: VariantResult) -> str:
    measure, view, mean = analysis.measure, analysis.view, _mean(analysis, result)
    if measure == WINS:
        who = _players(analysis).opening(1)
        return f"{who} wins {mean} of {_games_of(result)}{_rest(analysis, result)}."
    if not analysis.is_about_length:
        return f"The mean of {label(analysis, measure)} in a game of {result.label} is {mean}."
    minutes = numbers.minutes(getattr(result, view.timed_by).mean, view.pace)
    return f"A game of {result.label} takes {mean} on average ({minutes} minutes)."


def _players(analysis: Analysis) -> Players:
    return Players(analysis.view.players)


def _chances(analysis: Analysis, result: VariantResult) -> str:
    who, wins = _players(analysis).name(1), result.win_shares[0]
    share = numbers.percent(wins.share or 0) + numbers.exactly(wins.fraction)
    return f"From these hands, {who} wins {share} of games{_rest(analysis, result)}."


def other_seats(
    analysis: Analysis, result: VariantResult, digits: int = 1, opening: bool = False
) -> str:
    """What they win, unless seat 1's wins imply it."""
    players, seats = _players(analysis), range(2, len(result.win_shares) + 1)
    shares = [numbers.percent(each.share or 0, digits) for each in result.win_shares[1:]]
    if len(shares) == 1 and sum(result.outcomes.wins) == result.games:
        return ""
    if len(shares) > 1 and not any(map(players.is_named, seats)):
        return f"{'The' if opening else 'the'} other seats win {listed(shares)}"
    second = players.opening(2) if opening else players.name(2)
    later = (f"{players.name(seat)} {shares[seat - 2]}" for seat in seats[1:])
    return listed([f"{second} wins {shares[0]}", *later])


def _rest(analysis: Analysis, result: VariantResult) -> str:
    return f" ({others})" if (others := other_seats(analysis, result)) else ""


def _subject(analysis: Analysis) -> str:
    return "length" if analysis.measure == LENGTH else label(analysis, analysis.measure)


def _no_difference(analysis: Analysis) -> str:
    return "no difference" if analysis.exact else NO_DIFFERENCE


def _versus(analysis: Analysis, result: VariantResult) -> str:
    measure, baseline, versus = analysis.measure, analysis.results[0], result.vs_baseline
    assert versus is not None
    change, changed = change_of(result, measure), versus.winner_changed
    games = games_compared(analysis.run, analysis.record(result), measure)
    if change is None:
        return " ".join(_alone(analysis, each) for each in analysis.results)
    if change.diff is None:
        what = "was finished by" if measure == LENGTH else f"has {label(analysis, measure)} in"
        return f"No deal {what} both variants, so they cannot be paired."
    if change.detectable:
        text = _clear_change(analysis, result, change)
    elif too_few_games(analysis, result, measure):
        text = f"Too few games finished to tell {result.label} from {baseline.label}"
        changed = None
    elif change.ci95 is None and not analysis.exact:
        text = _few_changes(analysis, result, change)
    else:
        same = _no_difference(analysis)
        subject = "the length of" if measure == LENGTH else f"{label(analysis, measure)}, against"
        text = f"{result.label} makes {same} to {subject} {baseline.label}"
    over = f" (over the {counted(games, 'deal')} that both {{}})"
    is_partial = versus.paired and games < result.games
    covers_the_finished = measure.covers is LENGTH.covers
    if is_partial and not covers_the_finished:
        text += over.format("have it in")
    if changed is not None:
        deals = f"changes the winner in {numbers.percent(changed)} of deals"
        text += f", and {deals if changed else 'changed no winner'}"
    if is_partial and covers_the_finished:
        text += over.format("finished")
    elif changed and versus.pairs != result.games:
        text += " that both finished"
    return f"{text}."


def _clear_change(analysis: Analysis, result: VariantResult, change: MeasureChange) -> str:
    measure, baseline, diff = analysis.measure, analysis.results[0], change.diff or 0
    if measure == WINS:
        return _change_in_wins(analysis, result, diff)
    relative = abs(change.relative or 0)
    size = numbers.percent(relative, 0 if relative >= 0.095 else 1)
    if analysis.is_about_length:
        way = "longer" if diff > 0 else "shorter"
        by = "" if measure == LENGTH else f" by the {measure.label}"
        return f"{result.label} makes a game {size} {way} than {baseline.label}{by}"
    amount = numbers.plain(abs(diff))
    amount += " a game" if measure.unit in measure.label else f" {measure.unit}"
    amount += f" ({size})" if relative else ""
    way = "raises" if diff > 0 else "lowers"
    return f"Against {baseline.label}, {result.label} {way} {label(analysis, measure)} by {amount}"


def _few_changes(analysis: Analysis, result: VariantResult, change: MeasureChange) -> str:
    subject, baseline = _subject(analysis), analysis.results[0].label
    if change.differing is None:
        return f"Too few games have any {subject} to tell {result.label} from {baseline}"
    deals = f"only {counted(change.differing, 'deal')}" if change.differing else "no deal played"
    return f"{result.label} differs from {baseline} in {subject} on {deals}"


def _change_in_wins(analysis: Analysis, result: VariantResult, diff: float) -> str:
    baseline, whose = analysis.results[0], _players(analysis).possessive(1)
    own, other = (numbers.percent(each.win_shares[0].share or 0) for each in (result, baseline))
    way, points = "raises" if diff > 0 else "lowers", numbers.plain(100 * abs(diff))
    return (
        f"{result.label} {way} {whose} wins by {points} points, to {own} of games"
        f"{_rest(analysis, result)} from {other} in {baseline.label}{_rest(analysis, baseline)}"
    )


def notable_wins(analysis: Analysis) -> list[tuple[float, VariantResult]]:
    """The changes in seat 1's wins that are worth telling unasked, the largest first."""
    baseline, notable = analysis.results[0], []
    for result in analysis.results:
        change = change_of(result, WINS)
        # That more seats leave fewer wins for each is no news.
        if change and change.detectable and len(result.win_shares) == len(baseline.win_shares):
            diff, (low, high) = change.diff or 0, change.ci_adjusted or (0, 0)
            if abs(diff) >= max(_NOTABLE_SHARE, high - low):
                notable.append((diff, result))
    return sorted(notable, key=lambda each: -abs(each[0]))


def _notable_wins(analysis: Analysis) -> Iterator[str]:
    if notable := notable_wins(analysis):
        (diff, result), *rest = notable
        yield f"{_change_in_wins(analysis, result, diff)}."
        if rest:
            yield f"They also change in {names_of([result for _, result in rest])}."


def _extremes(analysis: Analysis, measured: Sequence[VariantResult]) -> str:
    measure = analysis.measure
    games = {r.label: sum(analysis.histogram(r, measure).values()) for r in measured}
    enough = 1 if analysis.exact else ENOUGH_GAMES
    ranked = [result for result in measured if games[result.label] >= enough]
    ranked.sort(key=lambda result: analysis.mean(result, measure)[0] or 0)
    if len(ranked) < 2:
        return "Too few games finished to rank the variants."
    scarce = [result for result in measured if games[result.label] < enough]
    left_out = f" Too few games finished to rank {names_of(scarce)}." if scarce else ""
    least, most = ("shortest", "longest") if analysis.is_about_length else ("lowest", "highest")
    if not analysis.clearly_apart(ranked[0], ranked[-1]):
        same, subject = _no_difference(analysis), _subject(analysis)
        return f"There is {same} in {subject} between the {least} and the {most}.{left_out}"
    sentences = []
    for word, end in ((least, ranked[0]), (most, ranked[-1])):
        which = word if analysis.is_about_length else f"{word} in {label(analysis, measure)}"
        text = f"The {which} is {end.label} ({_mean(analysis, end)})"
        if close := [r for r in ranked if r is not end and not analysis.clearly_apart(r, end)]:
            level = "level with" if analysis.exact else "too close to tell from"
            text += f", {level} {names_of(close)}"
        sentences.append(f"{text}.")
    return " ".join(sentences) + left_out


def _example(analysis: Analysis, result: VariantResult, kind: str, named: bool) -> Line:
    example, word = result.examples[kind], "with" if result.label == BASE_GAME else "of"
    of = f" {word} {result.label}" if named else ""
    if kind in ("cycle", "cutoff"):
        text = f"The first {kind}{of}"
    else:
        rounds = (result.rounds.min if kind == "shortest" else result.rounds.max) or 0
        game = " game" if named or len(analysis.results) > 2 else ""
        text = f"The {kind}{game}{of} took {counted(rounds, 'round')}"
        if not analysis.view.seconds_per_card:
            text += f" ({numbers.minutes(rounds, analysis.view.pace)} minutes)"
    if example.command:
        names = analysis.view.players[: len(result.win_shares)]
        return Line(f"{text}:", " ".join([example.command, *as_flags(View(players=names))]))
    which = (
        " against ".join(example.hands)
        if analysis.exact and example.hands
        else f"game {example.game}"
    )
    return Line(f"{text}: {which}{'' if named else f' of {result.label}'}.")


def _periods(result: VariantResult) -> str:
    common = sorted(result.periods, key=lambda period: -result.periods[period])[:_MOST_PERIODS]
    words = [f"{period:,} ({counted(result.periods[period], 'deal')})" for period in sorted(common)]
    if rest := len(result.periods) - len(common):
        words.append(f"{rest:,} more, which --format json lists")
    return f"The cycles of {result.label} have period {listed(words)}."
