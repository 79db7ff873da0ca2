"""The reference engine: the rules of play, stated once in plain Python.

Start at `game`, and then `rounds`. It plays single games and small runs, and the tests hold the
fast engine to it, game for game.
"""
