"""Putting one question to a variant's rules, and checking their answers.

`dispatcher` has the whole path of a question. `hook_impl` is one rule's hook, with `battles` and
`round_end` for the two hooks that need more. `conditions` decides whether a rule acts, and
`assembly` makes all these objects for a variant.

A variant may use one rule several times, as in `face-down=3+face-down=1:if-behind`. Uses that
differ only in their seat, conditions and settings are *about the same event*. Wherever the later
one's seat and conditions hold it *takes over*, and the earlier one does not act.
"""

from warlab.rulebook.dispatch.assembly import live_rules, make_impls
from warlab.rulebook.dispatch.hook_impl import HookImpl, short_repr

__all__ = ["HookImpl", "live_rules", "make_impls", "short_repr"]
