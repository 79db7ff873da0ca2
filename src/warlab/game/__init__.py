"""The vocabulary of War: cards, answers, measures, random streams and a rule's view."""
