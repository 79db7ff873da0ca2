description: Three seats. Only the tied seats fight a war.
rules:
  - players: 3
