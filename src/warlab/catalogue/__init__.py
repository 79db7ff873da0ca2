"""Turning what a user names into variants: `last-card-up+jokers`, `x.yaml` or `my_rule.py`.

This is the first step of every command, and `resolve` is its entry point. An argument goes through
these forms:

1. `terms` splits `peace+take=2@1` into `Term`s, and `sweeps` expands any ranges in them.
2. `names` looks each up among what `plugins` has loaded, and finds a `RuleType` or a YAML file.
3. `parts` joins the results into a `Variant`: a list of `RuleUse`s, whose options are still text.
4. `building` makes a `Rule` of each use, with functions to call, when the rulebook asks for it.

No hook about the game is called here: that starts in `warlab.rulebook`. A *holder* is whatever has
a rule's hooks on it: a class, a module, an object or a single function.
"""
