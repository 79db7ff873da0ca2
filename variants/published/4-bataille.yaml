# The source drops mirror-image deals, and prints 360 of 17,370 and 8,545 of 31,532,760.
# The counts here have the mirror images put back.
#
# It ranks games by cards laid. With four ranks its record game lays 192 cards in 142 rounds,
# and that is not the most rounds: `1 3 2 2 1 2 1 4` against `4 4 3 4 1 2 3 3` takes 145.
- name: bataille+deck:ranks=3
  extends: bataille+deck:ranks=3
  published:
    source: &paper Delahaye and Mathieu (github.com/cristal-smac/bataille)
    games: all
    figures:
      deals: 34,650
      cycles: 720
      period: 19
      max-rounds: 37
      max-cards-laid: 54

- name: bataille+deck:ranks=4
  extends: bataille+deck:ranks=4
  published:
    source: *paper
    games: all
    figures:
      deals: 63,063,000
      cycles: 17,090
      max-cards-laid: 192
      mean-cards-laid: 28.61
