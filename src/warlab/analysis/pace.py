"""Warning that a rule, such as a timer, keeps time at another pace than the report does.

The *pace* is the seconds that people take for a round. `compare` checks it before play, and
`report` once it has loaded a run.
"""

from warlab.analysis.view_options import View
from warlab.plumbing.messages import Message
from warlab.runs.record import Run


def pace_warnings(run: Run, view: View) -> list[Message]:
    """One warning for each rule whose pace is not the report's.

    Of a range of paces the slow end counts, since it says whether a game is over in time.
    """
    warnings = (
        _warning(rule.name, option, seconds, view)
        for variant in run.variants
        for rule in variant.rules
        for option, seconds in rule.paces.items()
        if view.seconds_per_card or seconds != view.pace[-1]
    )
    return list(dict.fromkeys(warnings))


def _warning(rule: str, option: str, seconds: float, view: View) -> Message:
    if view.seconds_per_card:
        timed, other_fix = "goes by the cards laid", " in place of --seconds-per-card"
    else:
        timed = f"takes {' to '.join(f'{end:g}' for end in view.pace)}"
        other_fix = f", or give {rule} the option {option}={view.pace[-1]:g}"
    return Message(
        f"The rule {rule} takes {seconds:g} seconds for a round, and this report {timed}, so their "
        "minutes differ.",
        f"Use --seconds-per-round {seconds:g}{other_fix}.",
        "seconds_per_round",
    )
