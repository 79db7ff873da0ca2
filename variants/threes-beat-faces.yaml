description: A three beats a jack, a queen or a king.
rules:
  - upset: {card: 3, beats: [J, Q, K]}
