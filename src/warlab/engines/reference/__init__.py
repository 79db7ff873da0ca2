"""The reference engine: the rules of play, stated once in plain Python.

It plays single games and small runs, and the tests hold the fast engine to it, game for game.

Start at `game`, and then `rounds`. They decide what happens, by asking the rulebook's `Referee`.
`card_table` and `moves` then move the cards of a `State`, and report `events` to whoever watches.
`state_reader` is what a live rule sees of the game, and `cycles` stops an endless one.
"""
