"""Turning what was asked into a `Run` that is ready to play, or refusing it.

A `request.Request` holds the options. `preparing.prepare` gives it to `plan` for a new run, or to
`resuming` for a saved one. `repeating` goes the other way, from a run back to its flags.

What only play can show, such as a rule that a seed cannot repeat, is refused later, in `workers`.
"""
