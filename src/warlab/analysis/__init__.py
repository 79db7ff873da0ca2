"""The statistics of a comparison: means, intervals, differences and effects, from a run's tallies.

This is the stage after play. `runs` hands over a `Run`, which has counts and sums but no single
games. Start at `figures.Analysis`, which joins that run to the `View` that says how it is shown.
`results` has the records that it makes, and `verdicts` decides what they allow a report to claim.
`render` then puts that into words and pictures.

A *measure* is one number for each game, such as its rounds. A *figure* is a statistic that a report
can show. The *baseline* is the first variant, and the *leading measure* is the one that a report is
mainly about.

A few modules work before play, because they concern what will be shown: `view_options` and
`name_options` declare and read the options, and `experiment` reads them from a YAML file.
`published` is the work of `warlab reproduce`.
"""
