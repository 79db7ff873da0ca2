# One game for each kernel that the lab compiles as it starts, the likeliest first.
- classic      # two players, and rules that the vector kernel can play
- steal=J      # two players, and any other rules
- players=3    # more players
