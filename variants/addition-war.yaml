description: Two cards a play, and the higher sum wins.
rules:
  - face-up: 2
