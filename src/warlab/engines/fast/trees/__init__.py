"""Decision trees that remember a live hook's answers, so that a kernel seldom calls Python.

A live hook may read anything in the game, so its answers cannot be listed before play. But one call
reads only a few things, and which it reads next depends only on what it has read so far. All of its
calls therefore form a decision tree, with a read at each node and an answer at each leaf. For

    return 1 if game.holds(seat) < 10 else None

the root reads how many cards the seat holds, and there is a leaf for each count seen so far.

1. The kernel walks the question's tree (`kernel/asking.py`). Where a branch is missing, it calls
   the `learner`.
2. The learner runs the real hooks (`handlers`) on a view of the kernel's memory (`state_reader`,
   `game_memory`). Each read and each draw is recorded as a step of a path (`paths`, and `recorder`
   for the fields of cards).
3. The path, any changes to counts and `scratch` (`scratch_store`), and the answer are added to the
   tree (`forest`). The next time that those reads give those values, Python is not called.

This is sound on two conditions. Every read must be recorded: one that cannot be ends the path in a
node that always calls Python. And equal reads must give equal answers: `rulebook/purity` finds
the hooks for which they may not, and their questions are never learnt.

Nothing in this package is compiled. Trees last for one run, in one process.
"""
