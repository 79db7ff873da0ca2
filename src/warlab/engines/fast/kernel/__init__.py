"""The general kernel, which plays any round for 2 to 8 seats. It mirrors `engines.reference`."""
