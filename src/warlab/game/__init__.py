"""The plain data that every other package shares: cards, answers, measures and random streams.

Nothing here plays a game, which is the work of `warlab.engines`.

- What rules are asked and may answer: `hook`, `question`, `answers`, `validation`, `normalising`
  and `scores`. `view` is the `game` that a live rule reads.
- Cards as people type them: `cards`, `card_sets`, `hands` and `deal_lists`.
- What an engine draws on and reports: `streams`, `outcomes`, `measures` and `course`.
"""
