import json

from warlab.analysis.figures import Analysis
from warlab.render.records import as_dict, as_records

__all__ = ["as_json", "as_records"]


def as_json(analysis: Analysis) -> str:
    return json.dumps(as_dict(analysis), indent=2, allow_nan=False)
