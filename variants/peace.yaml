description: The lower card wins, and a war has five cards face down.
rules:
  - low-wins
  - face-down: 5
