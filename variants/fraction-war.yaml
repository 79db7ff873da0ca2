description: From the classroom's Math War. Two cards make a fraction, and the larger fraction wins.
rules:
  - without: faces
  - ace-low
  - face-up: {cards: 2, score: fraction}
