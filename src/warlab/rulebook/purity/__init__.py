"""Purity analysis: which of a rule's answers may be remembered, and which must be asked anew.

Tables and the fast engine's decision trees both remember answers, so that a rule is not called
again. That is right only if the rule would have answered the same. There are three cases:

- A hook that depends only on its arguments, `game` and constants is remembered. `reach` walks its
  code to list the data that it can reach, and `outside` watches that this stays constant.
- A hook that uses any other state, such as a global list, is called every time. `outside` keeps the
  list of those.
- A rule whose games a seed cannot repeat is refused. `consistency` and `generators` catch chance in
  a hook, and the trial games of `runs/workers/trials.py` and `set_trial.py` catch the rest.

Start with `reach` and then `outside`. Most of the other modules serve those two. `scratch` turns
`game.scratch`, the state that a rule is meant to keep, into a value that engines can compare.
"""
