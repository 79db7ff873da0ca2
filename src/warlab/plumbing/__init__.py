"""What any program needs: reading and writing words, numbers and files."""
