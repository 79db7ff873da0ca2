"""What any program needs, and nothing about War: text, files, options, signals and progress."""
