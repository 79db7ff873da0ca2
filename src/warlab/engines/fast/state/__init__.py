"""What the two kernels share: the layout of their memory, and cards, seats, piles and chance."""
