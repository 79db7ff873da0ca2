"""Working out a comparison's *topic*: the question that its options ask, such as who wins.

A page's title, and the sentence, picture and table that it opens with, all follow from the topic.
"""

from enum import Enum, auto

from warlab.analysis.figures import Analysis
from warlab.analysis.view_options import Deadline
from warlab.errors import listed
from warlab.render import columns
from warlab.render.prose import comeback_words, group_words, numbers


class Topic(Enum):
    """What a comparison can be about, from the most particular to the most general."""

    GROUPS = auto()
    EFFECTS = auto()
    COMEBACKS = auto()
    WINS = auto()
    MEAN = auto()
    """The mean of a measure that is neither length nor wins."""
    IN_TIME = auto()
    LENGTH = auto()


def topic_of(analysis: Analysis) -> Topic:
    """The most particular topic that the options ask about."""
    view = analysis.view
    if view.by:
        return Topic.GROUPS
    if analysis.effects and analysis.effects.main and not view.within:
        return Topic.EFFECTS
    if comeback_words.are_shown(analysis) and not (view.measure or view.within):
        return Topic.COMEBACKS
    if analysis.measure.is_share or (analysis.run.settings.hands and not view.measure):
        return Topic.WINS
    if not analysis.is_about_length:
        return Topic.MEAN
    return Topic.IN_TIME if view.within else Topic.LENGTH


def title(analysis: Analysis) -> str:
    """The `--title`, or else the topic as a question."""
    view = analysis.view
    if view.title:
        return view.title
    match topic_of(analysis):
        case Topic.GROUPS:
            return group_words.question(analysis, view.by[0])
        case Topic.EFFECTS:
            return "Which rule of War matters most?"
        case Topic.COMEBACKS:
            return comeback_words.QUESTION
        case Topic.WINS:
            where = "from these hands" if analysis.run.settings.hands else "at War"
            seats = max(len(result.win_shares) for result in analysis.results)
            names = [name for name in view.players if name]
            return f"Who wins {where}{': ' + listed(names, 'or') if len(names) == seats else ''}?"
        case Topic.MEAN:
            return f"“{columns.label(analysis, analysis.measure)}” in a game of War"
        case Topic.IN_TIME:
            return f"Is a game of War over within {limit_in_words(view.within[0])}?"
    return "How long does a game of War last?"


def needs_labels(analysis: Analysis) -> bool:
    """Whether to name the variants. A lone one's name only repeats the rules that a page gives."""
    return len(analysis.results) > 1 or bool(analysis.view.labels)


def limit_in_words(deadline: Deadline) -> str:
    return deadline.label if deadline.seconds is None else numbers.stated_time(deadline.seconds)


def pace_in_full(analysis: Analysis) -> str:
    """The slowest pace, as in `2 seconds a round`, which is the one that everyday words go by."""
    step = "card" if analysis.view.seconds_per_card else "round"
    return f"{numbers.stated_time(analysis.view.pace[-1])} a {step}"
