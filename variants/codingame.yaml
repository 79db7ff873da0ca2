description: The CodinGame puzzle. A shortage is a draw, and the pot is picked up seat by seat.
rules:
  - draw-when-short
  - pickup: seat-order
