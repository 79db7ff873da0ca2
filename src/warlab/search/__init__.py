"""All of `warlab find`: from a goal to the simplest rules that meet it.

Start at `searching.py`. A *change* is one rule with its options and seat, and a *mix* is a few
changes that are added to the starting game together. A search *screens* many mixes, each with a
short *trial*, and then *confirms* the best few with an ordinary comparison on fresh deals.
"""
