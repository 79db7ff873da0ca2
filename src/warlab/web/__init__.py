"""The lab: `warlab serve`. It asks the library, and computes and words nothing a second time."""
