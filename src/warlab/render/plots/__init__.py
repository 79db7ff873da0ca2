"""The pictures of a comparison or a game. Only this folder uses Matplotlib.

Start at `pictures`, which chooses a comparison's panels. The `*_plots` modules each draw onto the
axes of one panel, with the help of `drawing`. `canvas`, `svg` and `fonts` make and save the
Matplotlib figure, which is what "figure" means in this folder.
"""
