description: One card face down in a war.
rules:
  - face-down: 1
