"""All of `warlab find`: from a goal to the simplest rules that meet it.

Start at `searching.py`. A *change* is one rule with its options and seat, and a *mix* is a few
changes that are added to the starting game together. A search *screens* many mixes, each with a
short *trial*, and then *confirms* the best few with an ordinary comparison on fresh deals.

In the order of a search: `search_options`, `goal_reading` and `plan` read what was asked, and
`changes` lists what may be tried. `ranking` picks mixes with the help of `predicting`, `screening`
plays them, and `goal` judges them. `confirming` plays the *answers*, the mixes to offer, and makes
a `Suggestion` of each.

With three seats or more, a mix is *lopsided* if the seats that the goal is not about win unequally
often. Such a mix is offered only if there is no other.
"""
