"""Help for people who write rules: `scaffold` is `warlab new`, and `checks` is `warlab check`."""
