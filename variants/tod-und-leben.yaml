description: The German game. One pass through 32 cards, and nothing is laid face down.
rules:
  - deck: {ranks: 8}
  - one-pass
  - face-down: 0
