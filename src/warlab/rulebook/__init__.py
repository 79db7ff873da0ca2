"""Turning a variant into checked answers that an engine can play by.

`book.Rulebook` is the entry point. It makes the deck (`setup`), checks the rules (`purity`), and
asks the pure ones all their questions (`tables`). During play an engine asks the `referee`, which
passes each question to `dispatch`. `account` says which rules act at all.
"""
