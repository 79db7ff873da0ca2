- name: classic
  published:
    source: &study Daniel Rogers, Gambling and Statistics (github.com/bodhi-root/gambling-stats-bookdown)
    games: 100,000
    figures: {mean-rounds: 234.44686}

- name: jokers
  rules: [jokers]
  published:
    source: *study
    games: 100,000
    figures: {mean-rounds: 270.48799}
