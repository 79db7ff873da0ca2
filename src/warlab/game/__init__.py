"""The plain data that every other package shares: cards, answers, measures and random streams.

Nothing here plays a game. `view` is what a rule sees of one, and `hook` and `question` describe
what a rule is asked.
"""
