description: The Russian game. 36 cards, a six beats an ace, and nothing is laid face down.
rules:
  - deck: {ranks: 9}
  - upset: {card: 6, beats: A}
  - face-down: 0
