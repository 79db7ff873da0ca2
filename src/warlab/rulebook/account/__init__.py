"""Working out what each rule really does in its variant: whether it plays, and if not, why.

In `face-down=1+ties=carry` no war is ever fought, so the first rule has no effect. Warnings, the
rule sheet, reports and the lab all take that from here, so they cannot disagree. Nothing here
changes how a game is played.

`status` is the entry point. It draws on `survey` (which rules answer which questions) and
`possibility` (which conditions can ever hold), and `after_play` adds what a run's games showed.
`advice`, `sentences` and `explain` put the results into words.
"""
