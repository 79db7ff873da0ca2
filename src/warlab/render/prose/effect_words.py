"""The words for a sweep's effects: which option matters most, and which act together."""

from collections.abc import Iterator

from warlab.analysis.effects import Effects, Interaction, MainEffect
from warlab.analysis.figures import Analysis
from warlab.analysis.verdicts import conclusion_measure
from warlab.errors import listed
from warlab.game.measures import LENGTH, WINS
from warlab.plumbing.messages import Message
from warlab.plumbing.words import counted
from warlab.render import columns
from warlab.render.prose import numbers
from warlab.runs.stats import Interval


def subject(analysis: Analysis) -> str:
    """What a sentence calls the measure that the effects are on."""
    measure = analysis.measure
    return "length" if measure == LENGTH else columns.label(analysis, measure)


def step(values: tuple[str, str]) -> str:
    """A change of an option's value, as in `1 to 3`."""
    return " to ".join(values)


def clear_interactions(effects: Effects) -> list[Interaction]:
    return [each for each in effects.interactions if each.detectable]


def in_words(analysis: Analysis) -> str:
    """Say which option matters most, or nothing if the run has no effects."""
    main = analysis.effects.main if analysis.effects else ()
    if not main:
        return ""
    if not analysis.exact and not any(effect.ci_adjusted for effect in main):
        return f"Too few games differ in {subject(analysis)} to tell which option matters."
    if not (clear := [effect for effect in main if effect.detectable]):
        any_effect = "any effect" if analysis.exact else "a detectable effect"
        return f"No option has {any_effect} of its own on {subject(analysis)}."
    first, *others = clear
    # An option that is not clearly smaller may be the largest, whether or not it is clear itself.
    rivals = [
        e.option for e in main if e is not first and _size_range(e)[1] >= _size_range(first)[0]
    ]
    text = (
        f"For {subject(analysis)}, {first.option} matters most: {_what_it_does(analysis, first)}."
    )
    if rivals:
        close = "level with" if analysis.exact else "too close to tell from"
        return f"{text} That is {close} {listed(rivals)}."
    if others:
        return f"{text} Next is {others[0].option}: {_what_it_does(analysis, others[0])}."
    return text


def _size_range(effect: MainEffect) -> Interval:
    """The least and the most that an effect's size may be, whatever its sign."""
    low, high = effect.ci_adjusted or (effect.diff, effect.diff)
    return max(low, -high, 0), max(abs(low), abs(high))


def _what_it_does(analysis: Analysis, effect: MainEffect) -> str:
    measure = analysis.measure
    size = numbers.plain(abs(effect.diff) * measure.scale)
    way = "adds" if effect.diff > 0 else "takes off"
    return f"going from {step(effect.values)} {way} {size} {measure.unit}"


def notes(analysis: Analysis) -> Iterator[str]:
    """Explain the tables of effects, or why there are none."""
    effects, run = analysis.effects, analysis.run
    if analysis.lacks_effects:
        name = analysis.view.measure or analysis.measure.name
        fact = "This run did not tally each option's effect."
        yield Message(fact, f"Run it again with --measure {name}.", "measure")
    if effects is None:
        return
    yield from coverage(analysis)
    if not effects.main:
        return
    text = "An option's effect is the gap between its furthest values, over all other settings."
    if clear_interactions(effects):
        text += " An extra effect is what two changes do together, beyond what each does alone."
    elif run.played:
        text += f" No two options {'' if analysis.exact else 'detectably '}act together."
    if not analysis.exact:
        text += f" Their intervals allow for {counted(effects.comparisons, 'comparison')}."
    yield text


def coverage(analysis: Analysis) -> Iterator[str]:
    """Notes on games that the effects leave out, or that could make them mislead."""
    effects, played, measure = analysis.effects, analysis.run.played, analysis.measure
    if effects is None:
        return
    if measure == WINS and conclusion_measure(analysis) != WINS:
        yield Message(
            "These effects are on a share of all games. An option that leaves more games drawn or "
            "endless lowers that for every seat, and need not favour anyone.",
            "--measure decided-wins leaves those games out.",
            "measure",
        )
    have_it = "finished" if measure.covers is LENGTH.covers else f"had {subject(analysis)} in"
    if not effects.main:
        yield f"There is no game that every variant {have_it}, so the options have no effects."
    elif effects.games is not None and effects.games < played:
        yield (
            f"The effects cover only the {counted(effects.games, 'game')} of {played:,} that every "
            f"variant {have_it}, which may not be like the rest."
        )
    elif any(sum(analysis.histogram(r, measure).values()) < r.games for r in analysis.results):
        yield f"The effects cover only the deals that each variant {have_it}."
