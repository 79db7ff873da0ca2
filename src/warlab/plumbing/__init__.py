"""Support code that knows no rule of War: text, files, command options, signals and progress.

It imports nothing of warlab's but `errors`, so any package may use it.
"""
