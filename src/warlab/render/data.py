"""A report for programs: JSON, flat records and CSV."""

import csv
import io
import json
from typing import Any

import attrs

from warlab.analysis.figures import Analysis
from warlab.plumbing.words import spreadsheet_text
from warlab.render import columns, sentences

FORMAT = 1


def as_json(analysis: Analysis) -> str:
    run = analysis.run
    document = {
        "format": FORMAT,
        "stream": run.stream,
        "warlab": run.warlab,
        "seed": run.settings.seed,
        "max_rounds": run.settings.max_rounds,
        "all_deals": run.settings.all_deals,
        "partial": not run.complete,
        "baseline": analysis.results[0].name,
        "notes": list(sentences.caveats(analysis)),
        "variants": [attrs.asdict(result) for result in columns.in_order(analysis)],
    }
    return json.dumps(document, indent=2, allow_nan=False)


def as_records(analysis: Analysis) -> list[dict[str, Any]]:
    """One for each variant or, with `by`, for each number of cards dealt."""
    results, run = columns.in_order(analysis), analysis.run
    about_run = {"seed": run.settings.seed, "partial": not run.complete}
    if analysis.view.by:
        return [
            {
                "variant": result.name,
                "rank": dealt.rank,
                "dealt": dealt.count,
                "games": dealt.games,
                **columns.share_fields("seat_1_wins", dealt.wins),
                **columns.mean_fields("rounds", dealt.mean_rounds, dealt.ci95),
                **about_run,
            }
            for result in results
            for dealt in result.by
        ]
    names = columns.shown_names(analysis) if analysis.view.columns else ["games", *columns.NAMES]
    shown = list(columns.columns(analysis, names, every_seat=True))
    return [
        {
            "variant": result.name,
            **{key: value for column in shown for key, value in column.fields(result).items()},
            **about_run,
        }
        for result in results
    ]


def as_csv(analysis: Analysis) -> str:
    records, text = as_records(analysis), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(list(record) for record in records[:1])
    for record in records:
        writer.writerow(spreadsheet_text(v) if isinstance(v, str) else v for v in record.values())
    return text.getvalue().removesuffix("\n")
