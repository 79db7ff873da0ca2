"""What a search found, in a parent's words, before it is laid out as text, Markdown or HTML."""

import math
from collections.abc import Iterator

import attrs

from warlab.errors import listed
from warlab.plumbing.words import counted, duration, printable
from warlab.render.prose import numbers
from warlab.runs.stats import Interval
from warlab.search.goal import Goal, Sample, Verdict
from warlab.search.suggestions import SearchResult, Suggestion

_MISSES = {
    "ends": "some games do not end",
    "within": "too many games run late",
    "wins": "seat 1 wins too {often}",
    "mean": "games are too {long} on average",
}
_PARTS = {"within": "the share in time", "wins": "seat 1's wins", "mean": "the average"}


@attrs.frozen(kw_only=True)
class Entry:
    changes: list[str]
    figures: list[str]
    shortfall: str | None
    command: str | None


@attrs.frozen(kw_only=True)
class Account:
    """All its text is printable, but not yet escaped for any markup."""

    title: str | None
    goal: str
    start: str
    lead: str
    entries: list[Entry]
    notes: list[str]


def make_account(result: SearchResult) -> Account:
    start = result.start
    start_text = f"With {start.name} as it is: {'; '.join(_figures(result, start))}."
    return Account(
        title=result.title and printable(result.title),
        goal=f"Goal: {goal_in_words(result.goal)}.",
        start=printable(start_text) if result.suggestions[0] is not start else "",
        lead=printable(_lead(result)),
        entries=[_entry(result, suggestion) for suggestion in result.suggestions],
        notes=list(_notes(result)),
    )


def goal_in_words(goal: Goal) -> str:
    parts = []
    if goal.longest:
        parts.append(f"{_percent(float(goal.share))} of games are over within {_deadline(goal)}")
    if goal.mean:
        parts.append(f"games average {_range_of_rounds(goal.mean)}")
    if goal.wins:
        low, high = (_percent(round(end, 3)) for end in goal.wins)
        wins = f"seat 1 wins {low} to {high} of decided games"
        parts.append(f"it is fair ({wins})" if goal.is_fair else wins)
    return listed(parts or ["every game ends"])


def _percent(share: float) -> str:
    return f"{round(100 * share, 2):g}%"


def _deadline(goal: Goal) -> str:
    [deadline] = goal.view.within
    if deadline.seconds is None:
        return deadline.label
    minutes, seconds = divmod(deadline.seconds, 60)
    time = deadline.label if seconds else counted(minutes, "minute")
    unit = "round" if goal.timed_by == "rounds" else "card"
    return f"{time} ({counted(goal.longest or 0, unit)} at {goal.view.pace[-1]:g} s each)"


def _range_of_rounds(mean: Interval) -> str:
    low, high = mean
    if math.isinf(high):
        return f"at least {low:,} rounds"
    return f"{low:,} to {high:,} rounds" if low else f"at most {high:,} rounds"


def _lead(result: SearchResult) -> str:
    name, count = result.start.name, len(result.suggestions)
    if result.start.meets_goal and result.suggestions[0] is result.start:
        return f"{name} already meets the goal."
    if result.met and count == 1:
        return f"This change to {name} meets the goal."
    if result.met:
        return f"Here are {count} ways to change {name} that meet the goal, best first."
    if result.suggestions[0] is result.start:
        return f"Nothing that was tried meets the goal, or comes nearer to it than {name}."
    nearest = "This comes" if count == 1 else "These come"
    return f"Nothing that was tried meets the goal. {nearest} nearest."


def _entry(result: SearchResult, suggestion: Suggestion) -> Entry:
    unchanged = "Change nothing." if suggestion.meets_goal else "The game as it is."
    return Entry(
        changes=[printable(change) for change in suggestion.changes or [unchanged]],
        figures=list(_figures(result, suggestion)),
        shortfall=_shortfall(result.goal, result.sample(suggestion)),
        command=suggestion.command and printable(suggestion.command),
    )


def _figures(result: SearchResult, suggestion: Suggestion) -> Iterator[str]:
    goal, sample, figures = result.goal, result.sample(suggestion), suggestion.figures
    if goal.longest:
        yield f"{_share(sample.in_time, sample.games)} over in time"
    has_draws = sample.draws * 200 >= sample.games
    if sample.decided:
        wins = f"seat 1 wins {_share(sample.first_seat_wins, sample.decided)}"
        yield f"{wins} of decided games" if has_draws or sample.endless else wins
    if has_draws:
        yield f"{_share(sample.draws, sample.games)} drawn"
    if sample.cycles:
        yield f"{_share(sample.cycles, sample.games)} never end"
    if sample.cutoffs:
        rounds = counted(result.analysis.run.settings.max_rounds, "round")
        yield f"{_share(sample.cutoffs, sample.games)} still going after {rounds}"
    if (mean := figures.rounds.mean) is not None:
        average = f"{mean:,.1f} rounds" if goal.mean else counted(round(mean), "round")
        view = goal.view
        if view.seconds_per_round or view.seconds_per_card or any(d.seconds for d in view.within):
            average += f" ({duration(getattr(figures, view.timed_by).mean * view.pace[-1])})"
        yield f"the rest average {average}" if sample.endless else f"average {average}"


def _share(count: int, games: int) -> str:
    return f"{count // games:.0%}" if count in (0, games) else numbers.percent(count / games)


def _shortfall(goal: Goal, sample: Sample) -> str | None:
    verdicts, profile = goal.verdicts(sample), sample.profile
    often = "often" if goal.wins and profile.wins > goal.wins[1] else "seldom"
    long = "long" if goal.mean and profile.mean_rounds > goal.mean[1] else "short"
    missed = [_MISSES[part] for part, verdict in verdicts.items() if verdict is Verdict.MISSES]
    if missed:
        return f"Falls short: {listed(missed).format(often=often, long=long)}."
    close = [_PARTS[part] for part, verdict in verdicts.items() if verdict is Verdict.TOO_CLOSE]
    return f"Too close to call: {listed(close)}. More --games may settle it." if close else None


def _notes(result: SearchResult) -> Iterator[str]:
    settings = result.analysis.run.settings
    shown = (result.sample(each) for each in (result.start, *result.suggestions))
    fewest = min(sample.decided or sample.games for sample in shown)
    # The widest that a 95% interval for a share can be.
    points = math.ceil(980 / math.sqrt(fewest)) / 10
    tried = f"Tried {counted(result.tried, 'variant')}. " if result.tried else ""
    yield (
        f"{tried}The figures are from {settings.games:,} fresh games each (--seed "
        f"{settings.seed}), and percentages are good to {points:.1f} points."
    )
    if not result.met:
        more = f", or allow --max-rules {result.max_rules + 1}" if result.max_rules < 3 else ""
        yield f"Ease the goal{more}, or start --from one of these."
