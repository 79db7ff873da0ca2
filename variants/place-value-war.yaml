description: From the classroom's Math War. Two cards are the digits of a number, and the larger wins.
rules:
  - without: [10, faces]
  - ace-low
  - face-up: {cards: 2, score: digits}
