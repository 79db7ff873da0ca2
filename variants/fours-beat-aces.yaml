description: A four beats an ace.
rules:
  - upset: {card: 4, beats: A}
