- name: pickup=shuffled
  extends: pickup=shuffled
  published:
    source: Peter Norvig, war.ipynb (github.com/norvig/pytudes)
    games: 100,000
    figures: {mean-cards-laid: 294, sd-cards-laid: 234, median-cards-laid: 224}

- name: lay-fewer+pickup=shuffled
  extends: lay-fewer+pickup=shuffled
  published:
    source: kbWar, Results.md (github.com/kevinabrandon/kbWar)
    games: 1,000,000
    figures: {mean-rounds: 270.62}

- name: four-aces
  extends: four-aces
  published:
    source: Card Wars (hectorpefo.github.io)
    games: 10,000,000
    figures: {seat-1-wins: 65.5%}

- name: deck:ranks=52:suits=1+pickup=shuffled
  extends: deck:ranks=52:suits=1+pickup=shuffled
  published:
    source: The gambler's ruin, 26 x 26
    games: exact
    figures: {mean-rounds: 676}
