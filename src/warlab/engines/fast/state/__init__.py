"""The kernels' memory, and the small compiled functions that work on it.

A kernel has three pieces of memory: the variant (`rules_record`), its tables and trees (`layout`),
and the game in progress (`game_record`, or the vector kernel's own `lanes.lane_layout`). The other
modules say how a card, a seat, a pile or a random stream is held in them.
"""
