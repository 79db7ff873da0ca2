"""Purity analysis: which of a rule's answers may be remembered, and which must be asked anew.

The contract with a rule's author has three cases:

- A hook that depends only on its arguments, `game` and constants is remembered. `reach` walks its
  code to list the data that it can reach, and `outside` watches that this stays constant.
- Any other hook is called every time. `outside` keeps the list of those.
- A rule whose games a seed cannot repeat is refused. `consistency` and `generators` catch chance
  in a hook, and the trial games of `runs/workers/trials.py` and `set_trial.py` catch the rest.
"""
