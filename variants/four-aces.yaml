description: The four aces against the other 48 cards, with the pot shuffled.
rules:
  - head-start: {cards: A, only: true}
  - pickup: shuffled
