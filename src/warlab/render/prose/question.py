"""What a comparison asks. A page's title, sentence, picture and table all follow from that."""

from enum import Enum, auto

from warlab.analysis.figures import Analysis
from warlab.analysis.view_options import Deadline
from warlab.errors import listed
from warlab.game.measures import WINS
from warlab.render import columns
from warlab.render.prose import group_words, numbers


class Topic(Enum):
    GROUPS = auto()
    EFFECTS = auto()
    WINS = auto()
    MEAN = auto()
    """Of a measure that is neither length nor wins."""
    IN_TIME = auto()
    LENGTH = auto()


def topic_of(analysis: Analysis) -> Topic:
    """The most particular one that the options ask about."""
    view = analysis.view
    if view.by:
        return Topic.GROUPS
    if analysis.effects and analysis.effects.main and not view.within:
        return Topic.EFFECTS
    if analysis.measure == WINS or (analysis.run.settings.hands and not view.measure):
        return Topic.WINS
    if not analysis.is_about_length:
        return Topic.MEAN
    return Topic.IN_TIME if view.within else Topic.LENGTH


def title(analysis: Analysis) -> str:
    view = analysis.view
    if view.title:
        return view.title
    match topic_of(analysis):
        case Topic.GROUPS:
            return group_words.question(analysis, view.by[0])
        case Topic.EFFECTS:
            return "Which rule of War matters most?"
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
    """A lone variant's name would only spell out the rules that a page gives in words."""
    return len(analysis.results) > 1 or bool(analysis.view.labels)


def limit_in_words(deadline: Deadline) -> str:
    return deadline.label if deadline.seconds is None else numbers.stated_time(deadline.seconds)


def pace_in_full(analysis: Analysis) -> str:
    """Everyday words go by the slowest pace."""
    step = "card" if analysis.view.seconds_per_card else "round"
    return f"{numbers.stated_time(analysis.view.pace[-1])} a {step}"
