"""The two engines, which play a rulebook's games. Neither knows a rule by name.

For one seed they play the very same games. `reference` is plain Python, and is the definition of
play. `fast` is compiled, and plays nearly every long run. A run sees either as a `batch.Engine`.

A game is normally dealt from its own random streams. `typed_deals` and `all_deals` give both
engines the deals of `--hand` and `--all-deals` instead.
"""
