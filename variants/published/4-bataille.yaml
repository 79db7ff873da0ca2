# The source drops mirror-image deals, and prints 360 of 17,370 and 8,545 of 31,532,760.
# The counts here have the mirror images put back.
- name: bataille+deck:ranks=3
  extends: bataille+deck:ranks=3
  published:
    source: &paper Delahaye and Mathieu (github.com/cristal-smac/bataille)
    games: all
    figures:
      deals: 34,650
      cycles: 720
      period: 19
      longest: 37

- name: bataille+deck:ranks=4
  extends: bataille+deck:ranks=4
  published:
    source: *paper
    games: all
    figures:
      deals: 63,063,000
      cycles: 17,090
      longest: 142
