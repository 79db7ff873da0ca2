"""The result of `warlab.find`, in every format."""

import csv
import io
import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from warlab.plumbing.words import printable, spreadsheet_text, wrapped
from warlab.render.formats import choosing, data
from warlab.render.formats.text import markdown_code, markdown_paragraph
from warlab.render.prose.finding_words import Account, goal_in_words, make_account
from warlab.rulebook.explain import CLASSIC
from warlab.search.suggestions import SearchResult, Suggestion

_OWN_KEYS = ("changes", "meets_goal", "decided_wins", "command")
_NO_BREAK = "\N{NO-BREAK SPACE}"


class Findings:
    """The suggestions of one search, best first. It prints as `warlab find` does."""

    def __init__(self, result: SearchResult) -> None:
        self._result = result

    @property
    def met(self) -> bool:
        """Whether the suggestions meet the goal. If not, they are the nearest."""
        return self._result.met

    @property
    def start(self) -> Suggestion:
        """The starting game."""
        return self._result.start

    @property
    def seed(self) -> int:
        return self._result.analysis.run.settings.seed or 0

    def __getitem__(self, place: int) -> Suggestion:
        return self._result.suggestions[place]

    def __iter__(self) -> Iterator[Suggestion]:
        return iter(self._result.suggestions)

    def __len__(self) -> int:
        return len(self._result.suggestions)

    def render(self, format: str = "table") -> str:
        """As table, markdown, csv, json or html."""
        match choosing.choose_format(format, None):
            case "json":
                return json.dumps(self.to_dict(), indent=2, allow_nan=False)
            case "csv":
                return _as_csv(self.to_records())
            case "html":
                return _as_html(self._result)
            case "markdown":
                return _as_markdown(make_account(self._result))
        return _as_text(make_account(self._result))

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        result, goal = self._result, self._result.goal
        document = json.loads(data.as_json(result.analysis))
        figures = {variant["name"]: variant for variant in document["variants"]}

        def described(suggestion: Suggestion) -> dict[str, Any]:
            own = attrs.asdict(suggestion)
            return {**figures[suggestion.name], **{key: own[key] for key in _OWN_KEYS}}

        document |= {
            "notes": make_account(result).notes,
            "variants": [described(suggestion) for suggestion in self],
            "start": described(self.start),
            "goal": {
                "text": goal_in_words(goal),
                "within": goal.view.within[0].label if goal.longest else None,
                "share": float(goal.share) if goal.longest else None,
                "wins": goal.wins,
                "mean": goal.mean and [None if math.isinf(end) else end for end in goal.mean],
            },
            "met": self.met,
            "tried": result.tried,
        }
        return dict(json.loads(json.dumps(document)))

    def to_records(self) -> list[dict[str, Any]]:
        """Flat rows for `pandas.DataFrame`: the ones that `--format csv` prints."""
        figures = {row["variant"]: row for row in data.as_records(self._result.analysis)}
        return [
            {
                **figures[suggestion.name],
                "changes": " ".join(suggestion.changes),
                "meets_goal": suggestion.meets_goal,
                "decided_wins": suggestion.decided_wins.share,
                "command": suggestion.command,
            }
            for suggestion in self
        ]

    def __repr__(self) -> str:
        return self.render()


def _figures_sentence(figures: list[str]) -> str:
    text = "; ".join(figures)
    return f"{text[:1].upper()}{text[1:]}."


def _as_text(account: Account) -> str:
    indent = "   "
    blocks = [wrapped(account.title)] if account.title else []
    blocks.append("\n".join(wrapped(text) for text in (account.goal, account.start) if text))
    blocks.append(wrapped(account.lead))
    for number, entry in enumerate(account.entries, 1):
        first, *others = entry.changes
        lines = [wrapped(first, f"{number}. ", indent)]
        lines += (wrapped(change, indent) for change in others)
        # A long line breaks between figures, and never inside one.
        whole = [figure.replace(" ", _NO_BREAK) for figure in entry.figures]
        lines.append(wrapped(_figures_sentence(whole), indent).replace(_NO_BREAK, " "))
        if entry.shortfall:
            lines.append(wrapped(entry.shortfall, indent))
        if entry.command:
            lines.append(f"{indent}  {entry.command}")
        blocks.append("\n".join(lines))
    blocks.append("\n".join(map(wrapped, account.notes)))
    return "\n\n".join(blocks)


def _as_markdown(account: Account) -> str:
    blocks = [f"# {markdown_paragraph(account.title)}"] if account.title else []
    blocks += map(markdown_paragraph, filter(None, [account.goal, account.start, account.lead]))
    for number, entry in enumerate(account.entries, 1):
        lines = [f"{number}. **{markdown_paragraph(' '.join(entry.changes))}**"]
        for text in filter(None, [_figures_sentence(entry.figures), entry.shortfall]):
            lines.append(f"   - {markdown_paragraph(text)}")
        if entry.command:
            lines.append(f"   - {markdown_code(entry.command)}")
        blocks.append("\n".join(lines))
    return "\n\n".join([*blocks, *map(markdown_paragraph, account.notes)])


def _as_html(result: SearchResult) -> str:
    import jinja2

    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    template = Path(__file__).with_name("findings.html.jinja").read_text("utf-8")
    return environment.from_string(template).render(
        account=make_account(result),
        start=result.analysis.run.variants[0],
        classic=CLASSIC,
        command=result.command and printable(result.command),
    )


def _as_csv(records: list[dict[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in [records[0], *(record.values() for record in records)]:
        writer.writerow(spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().removesuffix("\n")
