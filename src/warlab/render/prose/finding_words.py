"""The sentences that report a search. `render/findings.py` and the lab each lay them out.

They are in everyday words. A note or a remark that advises a flag is a `Message`, so that the lab
can give its own advice.
"""

import math
from collections.abc import Iterator, Sequence

import attrs

from warlab.errors import listed
from warlab.plumbing.messages import Message
from warlab.plumbing.words import counted
from warlab.render.prose import numbers
from warlab.render.prose.players import Players
from warlab.render.rules.wording import rule_in_words
from warlab.runs.record import RuleRecord
from warlab.runs.stats import Interval
from warlab.search.goal import EVEN_POINTS, Goal, GoalStatus, Sample
from warlab.search.suggestions import SearchResult, Suggestion

_LONGEST_NAME = 24


@attrs.frozen(kw_only=True)
class SuggestionWords:
    """One suggestion: the rules that it adds, its figures, and anything to beware of."""

    changes: list[str]
    figures: list[str]
    remarks: list[str]
    command: str | None


@attrs.frozen(kw_only=True)
class SearchWords:
    """All that a report says of one search."""

    title: str | None
    goal: str
    start: str
    """The starting game's figures, unless it is the answer."""
    start_rules: list[str]
    lead: str
    suggestions: list[SuggestionWords]
    notes: list[str]


def describe_search(result: SearchResult) -> SearchWords:
    figures = "; ".join(_figures(result, result.start))
    start_text = f"With {_start_name(result)} as it is: {figures}."
    return SearchWords(
        title=result.title,
        goal=f"Goal: {goal_in_words(result.goal)}.",
        start=start_text if not result.is_unchanged else "",
        start_rules=_sentences(result.goal, result.analysis.run.variants[0].rules),
        lead=_lead(result),
        suggestions=[_suggestion(result, suggestion) for suggestion in result.suggestions],
        notes=list(_notes(result)),
    )


def goal_in_words(goal: Goal) -> str:
    """State a goal as a clause, such as `90% of games are over within 200 rounds`."""
    parts = []
    if goal.max_length:
        share = numbers.stated_percent(float(goal.share))
        parts.append(f"{share} of games are over within {_deadline(goal)}")
    if goal.mean:
        parts.append(f"games average {_range_of_rounds(goal.mean)}")
    if goal.wins:
        low, high = (numbers.stated_percent(round(end, 3)) for end in goal.wins)
        wins = f"{_players(goal).name(goal.seat)} wins {low} to {high} of decided games"
        parts.append(f"it is fair ({wins})" if goal.is_fair else wins)
    return listed(parts or ["every game ends"])


def changes_in_words(result: SearchResult, suggestion: Suggestion) -> list[str]:
    """Return a sentence for each rule that a suggestion adds to the starting game."""
    return _sentences(result.goal, result.added[suggestion.name])


def _sentences(goal: Goal, rules: Sequence[RuleRecord]) -> list[str]:
    return [rule_in_words(rule, _players(goal)) for rule in rules]


def _players(goal: Goal) -> Players:
    return Players(goal.view.players)


def _deadline(goal: Goal) -> str:
    if goal.seconds is None:
        return goal.view.within[0].label
    steps = counted(goal.max_length or 0, goal.step)
    return f"{numbers.stated_time(goal.seconds)} ({steps} at {goal.view.pace[-1]:g} s each)"


def _range_of_rounds(mean: Interval) -> str:
    low, high = mean
    if math.isinf(high):
        return f"at least {low:,} rounds"
    return f"{low:,} to {high:,} rounds" if low else f"at most {high:,} rounds"


def _start_name(result: SearchResult) -> str:
    """Return what to call the starting game. A long name is term syntax, and reads badly."""
    name = result.start_label
    return name if len(name) <= _LONGEST_NAME else "the starting game"


def _lead(result: SearchResult) -> str:
    """Return the sentence above the suggestions, which says whether the goal was met."""
    name, count = _start_name(result), len(result.suggestions)
    if result.start.meets_goal and result.is_unchanged:
        # A variant's name is spelt as it is typed, but a phrase starts a sentence with a capital.
        opening = name[:1].upper() + name[1:] if " " in name else name
        return f"{opening} already meets the goal."
    if result.met and count == 1:
        return f"This change to {name} meets the goal."
    if result.met:
        return f"Here are {count} ways to change {name} that meet the goal, best first."
    if result.is_unchanged:
        return f"Nothing that was tried meets the goal, or comes nearer to it than {name}."
    nearest = "This comes" if count == 1 else "These come"
    return f"Nothing that was tried meets the goal. {nearest} nearest."


def _suggestion(result: SearchResult, suggestion: Suggestion) -> SuggestionWords:
    goal, sample = result.goal, result.sample(suggestion)
    unchanged = "Change nothing." if suggestion.meets_goal else "The game as it is."
    remarks = [_if_slower(goal, suggestion), _shortfall(goal, sample), _lopsided(goal, sample)]
    first, *others = _figures(result, suggestion)
    # A player's name stays as it was typed.
    if not (goal.view.players and first.startswith(_players(goal).name(goal.seat))):
        first = first[:1].upper() + first[1:]
    return SuggestionWords(
        changes=changes_in_words(result, suggestion) or [unchanged],
        figures=[first, *others],
        remarks=list(filter(None, remarks)),
        command=suggestion.command,
    )


def _figures(result: SearchResult, suggestion: Suggestion) -> Iterator[str]:
    goal, sample, figures = result.goal, result.sample(suggestion), suggestion.figures
    if goal.max_length:
        yield f"{numbers.percent_of(sample.in_time, sample.games)} over in time"
    has_draws = sample.draws * 200 >= sample.games
    if sample.decided:
        yield _wins(goal, sample, " of decided games" if has_draws or sample.endless else "")
    if has_draws:
        yield f"{numbers.percent_of(sample.draws, sample.games)} drawn"
    if sample.cycles:
        yield f"{numbers.percent_of(sample.cycles, sample.games)} never end"
    if sample.cutoffs:
        rounds = counted(result.analysis.run.settings.max_rounds, "round")
        yield f"{numbers.percent_of(sample.cutoffs, sample.games)} still going after {rounds}"
    if (mean := figures.rounds.mean) is not None:
        average = f"{mean:,.1f} rounds" if goal.mean else counted(round(mean), "round")
        view = goal.view
        if view.seconds_per_round or view.seconds_per_card or goal.seconds:
            average += f" ({numbers.time(getattr(figures, view.timed_by).mean * view.pace[-1])})"
        yield f"the rest average {average}" if sample.endless else f"average {average}"


def _wins(goal: Goal, sample: Sample, of_what: str) -> str:
    """Give each seat's share of the decided games, with the goal's own seat first."""
    players = _players(goal)
    shares = {seat: numbers.percent_of(n, sample.decided) for seat, n in enumerate(sample.wins, 1)}
    others = (f"{players.name(seat)} {shares[seat]}" for seat in _other_seats(goal))
    return ", ".join([f"{players.name(goal.seat)} wins {shares[goal.seat]}{of_what}", *others])


def _other_seats(goal: Goal) -> list[int]:
    """Return the seats whose wins the goal does not speak of."""
    return [seat for seat in range(1, goal.seats + 1) if seat != goal.seat]


def _if_slower(goal: Goal, suggestion: Suggestion) -> str | None:
    if suggestion.in_time_if_slower is None:
        return None
    share = numbers.percent_of(suggestion.in_time_if_slower.count, suggestion.figures.games)
    return f"If play is a quarter slower, {share} are over in time."


def _shortfall(goal: Goal, sample: Sample) -> str | None:
    """Say which parts of the goal are missed or, if none is, which are too close to call."""
    statuses, profile, players = goal.status_by_part(sample), sample.profile, _players(goal)
    often = "often" if goal.wins and profile.wins > goal.wins[1] else "seldom"
    long = "long" if goal.mean and profile.mean_rounds > goal.mean[1] else "short"
    misses = {
        "ends": "some games do not end",
        "within": "too many games run late",
        "wins": f"{players.name(goal.seat)} wins too {often}",
        "mean": f"games are too {long} on average",
    }
    if missed := [misses[part] for part in statuses if statuses[part] is GoalStatus.MISSES]:
        return f"Falls short: {listed(missed)}."
    parts = {
        "within": "the share in time",
        "wins": f"{players.possessive(goal.seat)} wins",
        "mean": "the average",
    }
    close = [parts[part] for part in statuses if statuses[part] is GoalStatus.TOO_CLOSE]
    if not close:
        return None
    return Message(f"Too close to call: {listed(close)}.", "More --games may settle it.", "games")


def _lopsided(goal: Goal, sample: Sample) -> str | None:
    if not sample.is_lopsided:
        return None
    wins = {seat: sample.wins[seat - 1] for seat in _other_seats(goal)}
    least, most = (_players(goal).name(pick(wins, key=wins.__getitem__)) for pick in (min, max))
    return f"This is lopsided: {least} wins much less often than {most}."


def _notes(result: SearchResult) -> Iterator[str]:
    settings = result.analysis.run.settings
    shown = (result.sample(each) for each in (result.start, *result.suggestions))
    fewest = min(sample.decided or sample.games for sample in shown)
    # The widest that a 95% interval for a share can be.
    points = math.ceil(980 / math.sqrt(fewest)) / 10
    tried = (
        f"Tried {result.tried:,} set{'s' * (result.tried > 1)} of rules. " if result.tried else ""
    )
    yield Message(
        f"{tried}The figures are from {settings.games:,} fresh games each, and percentages are "
        f"good to {points:.1f} points.",
        f"To repeat them, give --seed {settings.seed}.",
    )
    if result.tried and all(suggestion.lopsided for suggestion in result.suggestions):
        others = _players(result.goal).several(_other_seats(result.goal))
        yield (
            f"Nothing that was tried does as well and keeps {others} within {EVEN_POINTS} points "
            "of each other."
        )
    if not result.met:
        more = f"allow --max-rules {result.max_rules + 1}, or " if result.max_rules < 3 else ""
        detail = f"Or {more}start --from one of these."
        yield Message("Try an easier goal.", detail, "max_rules" if more else "from_")
