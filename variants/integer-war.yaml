description: From the classroom's Math War. Red cards are negative, and the higher sum of two wins.
rules:
  - without: faces
  - ace-low
  - value: {cards: red, times: -1}
  - face-up: 2
