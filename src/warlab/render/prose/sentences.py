"""The words around the table in a terminal: what was run, the conclusion, and games to look at.

`analysis/verdicts.py` decides what may be claimed. `answer.py` words the same for a page.
"""

import re
from collections.abc import Iterator, Sequence

from warlab.analysis import verdicts
from warlab.analysis.differences import games_compared
from warlab.analysis.figures import Analysis, change_of
from warlab.analysis.labels import BASE_GAME
from warlab.analysis.results import MeasureChange, VariantResult
from warlab.analysis.verdicts import Ranking, Verdict
from warlab.analysis.view_options import View
from warlab.errors import listed
from warlab.game.measures import DECIDED_WINS, LENGTH, WINS, Measure
from warlab.plumbing.options import as_flags
from warlab.plumbing.words import counted
from warlab.render.columns import NO_DIFFERENCE, label
from warlab.render.formats.blocks import Line
from warlab.render.prose import numbers
from warlab.render.prose.players import Players
from warlab.runs import target

_MOST_NAMES = 3
_MOST_PERIODS = 8
DECIDED_GAMES = "the games that somebody won"


def is_unfair_sample(analysis: Analysis) -> bool:
    """Whether `--all-deals` was stopped early. The first deals are not like the rest."""
    return analysis.exact and not analysis.run.complete


def heading(analysis: Analysis, seed: bool = True) -> str:
    """Say how many games were played, and on which deals. `seed` adds the flag that repeats it."""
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
    if seed:
        games += f" (--seed {run.settings.seed})"
    return f"{games}. ± is a 95% interval."


def shared_rules(analysis: Analysis) -> Iterator[str]:
    """Name the rules that every variant has, and that their labels therefore leave out."""
    if shared := analysis.labelling.shared:
        base = f" ({BASE_GAME})" if BASE_GAME in analysis.labelling.labels.values() else ""
        yield f"Shared rules{base}: {shared}."
    if analysis.run.added:
        yield f"Every variant is played with {listed(analysis.run.added)}."


def names_of(results: Sequence[VariantResult]) -> str:
    """List the variants' labels, or of many the first few."""
    names = [result.label for result in results]
    if len(names) > _MOST_NAMES + 1:
        names[_MOST_NAMES:] = [f"{len(names) - _MOST_NAMES} others"]
    return listed(names)


def conclusion(analysis: Analysis) -> str:
    """The sentences that answer the comparison, with any that it would mislead without."""
    results, measure = analysis.results, verdicts.conclusion_measure(analysis)
    measured = [r for r in results if analysis.mean(r, measure)[0] is not None]
    sentences = list(_unfinished(results))
    if len(results) > 2 and len(measured) > 1:
        sentences.append(_extremes(analysis, Ranking.of(analysis, measure)))
    elif len(results) == 2 and len(measured) == 2:
        sentences.append(_versus(analysis, results[1], measure))
    elif measured:
        sentences.append(_alone(analysis, measured[0], measure))
    if not measure.is_share and analysis.run.settings.hands and len(results) == 1:
        sentences.insert(0, _chances(analysis, results[0]))
    elif not measure.is_share:
        sentences += _notable_wins(analysis)
    # A label that the user typed keeps its case, but this one is warlab's own.
    return " ".join(re.sub(f"^{BASE_GAME}", BASE_GAME.capitalize(), each) for each in sentences)


def examples(analysis: Analysis) -> Iterator[Line]:
    """Point to games to look at: the longest, or all that `--examples` asks for."""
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
    """Give the periods of any cycles, unless many variants were sampled."""
    if analysis.exact or len(analysis.results) <= 2:
        yield from (_periods(result) for result in analysis.results if result.periods)


def _unfinished(results: Sequence[VariantResult]) -> Iterator[str]:
    """Say how many games never finished, for the variants that have most."""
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


def _mean(analysis: Analysis, result: VariantResult, measure: Measure) -> str:
    mean = analysis.mean(result, measure)[0] or 0
    if measure.is_share:
        return numbers.percent(mean)
    if analysis.is_about_length:
        return f"{mean:,.1f} {measure.label}"
    return in_its_unit(mean, measure)


def in_its_unit(value: float, measure: Measure) -> str:
    """A value with its unit, unless the measure's name already says what that is."""
    unit = "" if measure.unit in measure.label else f" {measure.unit}"
    return numbers.plain(value) + unit


def _alone(analysis: Analysis, result: VariantResult, measure: Measure) -> str:
    """The conclusion about one variant, with nothing to compare it to."""
    view, mean = analysis.view, _mean(analysis, result, measure)
    who = _players(analysis).opening(1)
    if measure == DECIDED_WINS:
        return f"{who} wins {mean} of the {_games_of(result)} that somebody won."
    if measure == WINS:
        text = f"{who} wins {mean} of {_games_of(result)}{_rest(analysis, result)}."
        if verdicts.undecided_games_matter(result):
            text += f" That is {_mean(analysis, result, DECIDED_WINS)} of {DECIDED_GAMES}."
        return text
    if not analysis.is_about_length:
        return f"The mean of {label(analysis, measure)} in a game of {result.label} is {mean}."
    minutes = numbers.minutes(getattr(result, view.timed_by).mean, view.pace)
    return f"A game of {result.label} takes {mean} on average ({minutes} minutes)."


def _players(analysis: Analysis) -> Players:
    return Players(analysis.view.players)


def _chances(analysis: Analysis, result: VariantResult) -> str:
    """Say who wins from the typed hands."""
    who, wins = _players(analysis).name(1), result.win_shares[0]
    share = numbers.percent(wins.share or 0) + numbers.exactly(wins.fraction)
    return f"From these hands, {who} wins {share} of games{_rest(analysis, result)}."


def other_seats(
    analysis: Analysis, result: VariantResult, digits: int = 1, opening: bool = False
) -> str:
    """Say what the seats after the first win, or nothing if seat 1's wins imply it.

    With `opening`, the words are to start a sentence.
    """
    players, seats = _players(analysis), range(2, len(result.win_shares) + 1)
    shares = [numbers.percent(each.share or 0, digits) for each in result.win_shares[1:]]
    if len(shares) == 1 and result.decided == result.games:
        return ""
    if len(shares) > 1 and not any(map(players.is_named, seats)):
        return f"{'The' if opening else 'the'} other seats win {listed(shares)}"
    second = players.opening(2) if opening else players.name(2)
    later = (f"{players.name(seat)} {shares[seat - 2]}" for seat in seats[1:])
    return listed([f"{second} wins {shares[0]}", *later])


def _rest(analysis: Analysis, result: VariantResult) -> str:
    """What the other seats win, in brackets, to follow a statement of seat 1's wins."""
    return f" ({others})" if (others := other_seats(analysis, result)) else ""


def _subject(analysis: Analysis, measure: Measure) -> str:
    if measure == DECIDED_WINS:
        return f"{_players(analysis).possessive(1)} share of {DECIDED_GAMES}"
    return "length" if measure == LENGTH else label(analysis, measure)


def _no_difference(analysis: Analysis) -> str:
    return "no difference" if analysis.exact else NO_DIFFERENCE


def _versus(analysis: Analysis, result: VariantResult, measure: Measure) -> str:
    """The conclusion about two variants: how the second differs, and on which deals."""
    found, versus = verdicts.verdict(analysis, result, measure), result.vs_baseline
    assert versus is not None
    if found is Verdict.NOT_TALLIED:
        return " ".join(_alone(analysis, each, measure) for each in analysis.results)
    if found is Verdict.NOTHING_TO_COMPARE:
        what = "was finished by" if measure == LENGTH else f"has {label(analysis, measure)} in"
        return f"No deal {what} both variants, so they cannot be paired."
    text = _finding(analysis, result, measure, found)
    changed = None if found is Verdict.TOO_FEW_GAMES else versus.winner_changed
    games = games_compared(analysis.run, analysis.record(result), measure)
    over = f" (over the {counted(games, 'deal')} that both {{}})"
    is_partial = analysis.covers_some_deals(result, measure)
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


def _finding(analysis: Analysis, result: VariantResult, measure: Measure, found: Verdict) -> str:
    """Word a verdict as the first clause of a sentence."""
    subject, baseline = _subject(analysis, measure), analysis.results[0].label
    change = change_of(result, measure)
    assert change is not None
    match found:
        case Verdict.CLEAR:
            return _clear_change(analysis, result, measure, change)
        case Verdict.TOO_FEW_GAMES:
            return f"Too few games finished to tell {result.label} from {baseline}"
        case Verdict.TOO_RARE:
            return f"Too few games have any {subject} to tell {result.label} from {baseline}"
        case Verdict.FEW_DEALS_DIFFER | Verdict.NO_DEAL_DIFFERS:
            count = change.differing
            deals = f"only {counted(count, 'deal')}" if count else "no deal played"
            return f"{result.label} differs from {baseline} in {subject} on {deals}"
    what = "the length of" if measure == LENGTH else f"{subject}, against"
    return f"{result.label} makes {_no_difference(analysis)} to {what} {baseline}"


def _clear_change(
    analysis: Analysis, result: VariantResult, measure: Measure, change: MeasureChange
) -> str:
    """Say which way, and by how much, a variant clearly differs from the baseline."""
    baseline, diff = analysis.results[0], change.diff or 0
    if measure.is_share:
        return _change_in_wins(analysis, result, measure)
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


def _change_in_wins(analysis: Analysis, result: VariantResult, measure: Measure) -> str:
    baseline, change = analysis.results[0], change_of(result, measure)
    diff = (change.diff if change else None) or 0
    own, other = (_mean(analysis, each, measure) for each in (result, baseline))
    way, points = "raises" if diff > 0 else "lowers", numbers.plain(100 * abs(diff))
    if measure == DECIDED_WINS:
        return (
            f"{result.label} {way} {_subject(analysis, measure)} by {points} points, to {own} "
            f"from {other} in {baseline.label}"
        )
    return (
        f"{result.label} {way} {_players(analysis).possessive(1)} wins by {points} points, to "
        f"{own} of games{_rest(analysis, result)} from {other} in "
        f"{baseline.label}{_rest(analysis, baseline)}"
    )


def _notable_wins(analysis: Analysis) -> Iterator[str]:
    """Mention the largest change in who wins, in a conclusion that is about something else."""
    if notable := verdicts.notable_wins(analysis):
        largest, *rest = notable
        yield f"{_change_in_wins(analysis, largest, verdicts.advantage_measure(analysis))}."
        if rest:
            yield f"Who wins also changes in {names_of(rest)}."


def _extremes(analysis: Analysis, ranking: Ranking) -> str:
    """The conclusion about many variants: the lowest and the highest."""
    measure, ranked, scarce = ranking.measure, ranking.ranked, ranking.scarce
    if len(ranked) < 2:
        return "Too few games finished to rank the variants."
    left_out = f" Too few games finished to rank {names_of(scarce)}." if scarce else ""
    least, most = ("shortest", "longest") if analysis.is_about_length else ("lowest", "highest")
    if not ranking.has_clear_gap:
        same, subject = _no_difference(analysis), _subject(analysis, measure)
        return f"There is {same} in {subject} between the {least} and the {most}.{left_out}"
    sentences = []
    for word, end in zip((least, most), ranking.ends, strict=True):
        which = word if analysis.is_about_length else f"{word} in {label(analysis, measure)}"
        text = f"The {which} is {end.label} ({_mean(analysis, end, measure)})"
        if close := ranking.close_to(end):
            level = "level with" if analysis.exact else "too close to tell from"
            text += f", {level} {names_of(close)}"
        sentences.append(f"{text}.")
    return " ".join(sentences) + left_out


def _example(analysis: Analysis, result: VariantResult, kind: str, named: bool) -> Line:
    """Describe one notable game, with the command that replays it if there is one."""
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
