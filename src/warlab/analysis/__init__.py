"""From a run's tallies to its figures: means, intervals, differences and effects.

Start at `figures.Analysis`, which joins a `Run` to the `View` that says how it is shown.
`results.py` has the records that it makes, and `verdicts.py` decides what they allow a report to
claim. `render` then puts that into words and pictures.
"""
