"""The flags that play a run's games again, for the command that a page prints."""

from collections.abc import Iterator

import attrs

from warlab.game.measures import Measure
from warlab.limits import DEFAULT_MAX_ROUNDS
from warlab.plumbing.options import flags_for
from warlab.runs import target
from warlab.runs.planning.request import Request
from warlab.runs.record import Run


def run_flags(run: Run, leading: Measure) -> Iterator[str]:
    """Yield a flag for each setting that the report depends on. `leading` is its main measure."""
    values = attrs.asdict(run.settings, recurse=False)
    del values["csv_deals"]
    if run.settings.max_rounds == DEFAULT_MAX_ROUNDS:
        del values["max_rounds"]
    # --precision goes by the --measure, which a later view may have changed.
    if not (run.settings.all_deals or (run.complete and target.precision_measure(run) == leading)):
        values |= {"games": run.played or None, "precision": None}
    if any(v.engine == "reference" and not v.engine_reason for v in run.variants):
        values["engine"] = "reference"
    return flags_for(Request, values)
