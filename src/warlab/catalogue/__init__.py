"""Turning what a user names into variants: `last-card-up+jokers`, `x.yaml` or `my_rule.py`.

This is the first step of every command. `resolve` is the entry point. It splits an argument into
`terms`, looks each up in `names`, and joins the `parts` into a `variant`, which is a list of rules
with their options as text. No rule's hook is called here: that starts in `warlab.rulebook`.
"""
