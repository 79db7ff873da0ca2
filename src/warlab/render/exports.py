"""A comparison as data for programs: the document of `--format json`, and the rows of its CSV."""

import re
from collections.abc import Iterator
from typing import Any

import attrs

from warlab.analysis.figures import Analysis
from warlab.analysis.results import VariantResult
from warlab.render import column_names, columns
from warlab.render.formats.report import as_plain_data
from warlab.render.prose.caveats import caveats
from warlab.render.prose.sentences import shared_rules

FORMAT = 1
"""The version of the JSON document's layout."""


def as_dict(analysis: Analysis) -> dict[str, Any]:
    """The JSON document. docs/python.md lists its keys."""
    run = analysis.run
    document = {
        "format": FORMAT,
        "stream": run.stream,
        "warlab": run.warlab,
        "seed": run.settings.seed,
        "max_rounds": run.settings.max_rounds,
        "all_deals": run.settings.all_deals,
        "title": analysis.view.title,
        "hands": run.settings.hands or None,
        "any_order": run.settings.any_order,
        "with": run.added,
        "measure": analysis.measure.name,
        "partial": not run.complete,
        "baseline": analysis.results[0].name,
        "effects": analysis.effects and attrs.asdict(analysis.effects),
        "notes": [*shared_rules(analysis), *caveats(analysis)],
        "variants": [attrs.asdict(result) for result in columns.in_order(analysis)],
    }
    return as_plain_data(document)


def as_records(analysis: Analysis) -> list[dict[str, Any]]:
    """The rows of the CSV: one for each variant or, with `--by`, for each group of its games."""
    run = analysis.run
    swept = dict.fromkeys(option for variant in run.variants for option in variant.sweep)
    records = []
    for result, figures in (_group_figures if analysis.view.by else _figures)(analysis):
        record = {"variant": result.name, **figures}
        record |= {"seed": run.settings.seed, "partial": not run.complete}
        for option in swept:
            key = f"sweep:{option}" if option in (*record, "label") else option
            record[key] = _number_if_one(analysis.record(result).sweep.get(option))
        records.append(record | {"label": result.label})
    return records


def _figures(analysis: Analysis) -> Iterator[tuple[VariantResult, columns.Fields]]:
    pick = column_names.shown_names if analysis.view.columns else column_names.every_name
    shown = list(columns.columns(analysis, pick(analysis), every_seat=True))
    for result in columns.in_order(analysis):
        yield result, {key: value for each in shown for key, value in each.fields(result).items()}


def _group_figures(analysis: Analysis) -> Iterator[tuple[VariantResult, columns.Fields]]:
    for result in columns.in_order(analysis):
        for group in result.by:
            figures = {"rank": group.rank, "dealt": group.count, "games": group.games}
            figures |= columns.share_fields("seat_1_wins", group.wins)
            figures |= columns.mean_fields("rounds", group.mean_rounds, group.ci95)
            yield result, figures | {"dealt_up_to": group.up_to}


def _number_if_one(text: str | None) -> object:
    if text is None or not re.fullmatch(r"-?\d{1,15}(\.\d+)?", text):
        return text
    return float(text) if "." in text else int(text)
