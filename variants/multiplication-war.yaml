description: Two cards a play, and the higher product wins.
rules:
  - face-up: {cards: 2, score: product}
