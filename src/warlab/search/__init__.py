"""All of `warlab find`: from a goal to the simplest rules that meet it."""
