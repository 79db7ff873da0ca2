"""`Findings`, the result of `warlab.find`: a search's suggestions as a report in any format.

`search` makes the `SearchResult`, and `prose/finding_words.py` writes the sentences that this lays
out.
"""

import math
from collections.abc import Iterator
from typing import Any

import attrs

from warlab.render import exports
from warlab.render.formats.blocks import Block, Item, Title, paragraphs, unbroken
from warlab.render.formats.report import Report, as_plain_data
from warlab.render.prose.finding_words import changes_in_words, describe_search, goal_in_words
from warlab.search.suggestions import SearchResult, Suggestion


class Findings(Report):
    """The suggestions of one search, best first. It prints as `warlab find` does."""

    def __init__(self, result: SearchResult) -> None:
        start, *suggestions = (
            attrs.evolve(each, changes=tuple(changes_in_words(result, each)))
            for each in (result.start, *result.suggestions)
        )
        self._result = attrs.evolve(result, start=start, suggestions=tuple(suggestions))

    @property
    def met(self) -> bool:
        """Whether the suggestions meet the goal. If not, they are the nearest."""
        return self._result.met

    @property
    def start(self) -> Suggestion:
        """The game that the search started from, with its own figures."""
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

    def to_dict(self) -> dict[str, Any]:
        result, goal = self._result, self._result.goal
        document = exports.as_dict(result.analysis)
        figures = {variant["name"]: variant for variant in document["variants"]}

        def described(suggestion: Suggestion) -> dict[str, Any]:
            own = attrs.asdict(suggestion)
            del own["figures"]
            return {**figures[suggestion.name], **own}

        document |= {
            "notes": describe_search(result).notes,
            "variants": [described(suggestion) for suggestion in self],
            "start": described(self.start),
            "goal": {
                "text": goal_in_words(goal),
                "within": goal.view.within[0].label if goal.max_length else None,
                "share": float(goal.share) if goal.max_length else None,
                "seat": goal.seat,
                "wins": goal.wins,
                "mean": goal.mean and [None if math.isinf(end) else end for end in goal.mean],
            },
            "met": self.met,
            "tried": result.tried,
        }
        return as_plain_data(document)

    def to_records(self) -> list[dict[str, Any]]:
        figures = {row["variant"]: row for row in exports.as_records(self._result.analysis)}
        return [
            {
                **figures[each.name],
                "changes": " ".join(each.changes),
                "meets_goal": each.meets_goal,
                "decided_wins": each.decided_wins.share,
                "command": each.command,
                "lopsided": each.lopsided,
                "in_time_if_slower": each.in_time_if_slower and each.in_time_if_slower.share,
            }
            for each in self
        ]

    def _blocks(self) -> Iterator[Block]:
        words = describe_search(self._result)
        if words.title:
            yield Title(words.title)
        yield paragraphs(words.goal, words.start)
        yield paragraphs(words.lead)
        for number, suggestion in enumerate(words.suggestions, 1):
            figures = f"{'; '.join(map(unbroken, suggestion.figures))}."
            yield Item(
                number, suggestion.changes, [figures, *suggestion.remarks], suggestion.command
            )
        yield paragraphs(*words.notes)

    def _page(self) -> str:
        from warlab.render.formats import page

        words = describe_search(self._result)
        return page.filled(
            "findings.html.jinja",
            title=words.title or "Which rules of War to play",
            words=words,
            command=self._result.command,
        )
