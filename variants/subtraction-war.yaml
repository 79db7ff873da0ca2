description: Two cards a play, and the larger difference wins.
rules:
  - face-up: {cards: 2, score: difference}
