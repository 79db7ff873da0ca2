"""Figures as pictures. Only this folder uses Matplotlib."""
