"""Figures in words: numbers, sentences and notes."""
