"""The rules and named variants that come with warlab."""

from warlab.catalogue.names import Catalogue, is_built_in
from warlab.catalogue.rules import RuleType

BUILT_IN = [entry for entry in Catalogue().entries if is_built_in(entry.origin)]
RULES = [entry for entry in BUILT_IN if isinstance(entry, RuleType)]
VARIANTS = [entry.name for entry in BUILT_IN if not isinstance(entry, RuleType)]
