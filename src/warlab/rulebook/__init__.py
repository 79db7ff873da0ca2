"""Turning a variant's list of rules into checked answers that an engine can play by.

It comes after `warlab.catalogue` and before the engines. `book.Rulebook` is the entry point. It
makes the deck (`setup`), checks the rules (`purity`), and asks the pure ones all their questions
(`tables`). During play an engine asks the `referee`, which passes each question to `dispatch`.
`account` finds the rules that have no effect, for warnings and for the rule sheet.

These terms are used throughout:

- An *impl* (`HookImpl`) is one rule's implementation of one hook.
- A rule's *place* is its index in the variant. A later rule is asked first.
- A *question* is one call of a hook. Its *parts* are its arguments, with any that rules are not
  shown.
- An impl is *live* if it, or a condition on it, reads `game`. Any other is *pure*.
- A *table* has the answer to every question of one hook, worked out before play.
- An engine knows a card by its *index* in the sorted deck. Copies of a card are of one *kind*.
"""
