- name: deck:ranks=5:suits=1+pickup=winner-first
  extends: deck:ranks=5:suits=1+pickup=winner-first
  published:
    source: &oeis oeis.org/A400411
    games: all
    figures:
      cycles: 30

- name: deck:ranks=6:suits=1+pickup=winner-first
  extends: deck:ranks=6:suits=1+pickup=winner-first
  published:
    source: *oeis
    games: all
    figures:
      cycles: 0

- name: deck:ranks=7:suits=1+pickup=winner-first
  extends: deck:ranks=7:suits=1+pickup=winner-first
  published:
    source: *oeis
    games: all
    figures:
      cycles: 2,304

- name: deck:ranks=8:suits=1+pickup=winner-first
  extends: deck:ranks=8:suits=1+pickup=winner-first
  published:
    source: *oeis
    games: all
    figures:
      cycles: 0

- name: deck:ranks=9:suits=1+pickup=winner-first
  extends: deck:ranks=9:suits=1+pickup=winner-first
  published:
    source: *oeis
    games: all
    figures:
      cycles: 218,680

- name: deck:ranks=10:suits=1+pickup=winner-first
  extends: deck:ranks=10:suits=1+pickup=winner-first
  published:
    source: *oeis
    games: all
    figures:
      cycles: 395,940

- name: deck:ranks=11:suits=1+pickup=winner-first
  extends: deck:ranks=11:suits=1+pickup=winner-first
  published:
    source: *oeis
    games: all
    figures:
      cycles: 28,223,770
