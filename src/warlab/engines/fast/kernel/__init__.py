"""The general kernel, which plays any variant for 2 to 8 seats. It mirrors `engines.reference`.

Start at `games`, which calls `rounds`, or `fast_path` when it can. A round lays cards (`laying`),
decides a battle (`battles`), fights any war (`wars`), gives out the pot (`collecting`), and makes
the rules' moves (`moves`). Wherever the reference engine calls a hook, this uses `asking`. It must
make the same random draws in the same order, or the two engines would play different games.

Nearly every function takes `rules` (a `RulesRecord`), `answers` (the tables and trees) and `game`
(a `GameRecord`). Seats count from 0, unless a docstring says "from 1", and a set of seats is a bit
mask. `state.entries` defines an *entry* and a *face*, the two forms that a laid card takes.

This is Python only in its syntax. It allocates nothing, raises nothing and checks no index. Calls
such as `never_inline()` and `keep_scalar()` are hints to the compiler, which a reader can skip.
"""
