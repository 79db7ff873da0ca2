"""Telling the caller how a run is going, and why it takes long. The driver calls this."""

import time

from warlab.engines.choice import SMALL_RUN
from warlab.errors import listed
from warlab.game.outcomes import CUTOFF
from warlab.plumbing.caller import Caller
from warlab.plumbing.messages import Message
from warlab.plumbing.words import counted, duration
from warlab.runs.record import Run
from warlab.runs.target import expected_games

# A run that is over sooner than this gets no note.
_SILENT_SECONDS = 1.0
_REFRESH_SECONDS = 0.25
_UNEXPLAINED_SECONDS = 2.0
_LONG_WAIT_SECONDS = 10


class Progress:
    """Passes the count of games to a caller, with at most one note for each cause of delay."""

    def __init__(self, caller: Caller) -> None:
        self.hints: list[str] = []
        """What in the rules made the last chunk slow."""
        self._caller = caller
        self._said: set[str] = set()
        self._began = self._refreshed = 0.0
        self._played_before = self._played = 0

    def waiting(self, seconds: float) -> None:
        """Explain the delay, if workers have been starting for so many seconds."""
        if seconds > _UNEXPLAINED_SECONDS:
            self._once("waiting", Message(detail="Waiting for the workers to start."))

    def begin(self, run: Run) -> None:
        self._began, self._played_before = time.monotonic(), run.played
        self._count(run)

    def update(self, run: Run, games_per_second: float | None) -> None:
        """Report any new games and, once the pace is known, say if the wait will be long."""
        if run.played != self._played:
            self._count(run)
        now = time.monotonic()
        seconds = now - self._began
        if seconds < _SILENT_SECONDS or now - self._refreshed < _REFRESH_SECONDS:
            return
        self._refreshed = now
        if games_per_second is not None:
            self._forecast(run, (expected_games(run) - run.played) / games_per_second)
        elif run.played == self._played_before and seconds > _UNEXPLAINED_SECONDS:
            fact = (
                "No game has ended yet. One that never ends is stopped after "
                f"{counted(run.settings.max_rounds, 'round')}."
            )
            advice = "A lower --max-rounds shows that sooner."
            self._once("silent", Message(fact, advice, "max_rounds"))

    def _count(self, run: Run) -> None:
        self._played = run.played
        total = run.played if run.complete else expected_games(run)
        self._caller.progress(run.played, total, "games")

    def _forecast(self, run: Run, seconds_left: float) -> None:
        """Say how long the rest will take, if that is long or has a cause that the user can fix."""
        wait = f"This will take about {duration(seconds_left)} more."
        labels = run.view.get("labels") or [variant.name for variant in run.variants]
        endless = [
            label
            for label, variant in zip(labels, run.variants, strict=True)
            if CUTOFF in variant.tally.histogram("end")
        ]
        engines = [v.engine_reason for v in run.variants if v.engine_reason != SMALL_RUN]
        reasons = dict.fromkeys(filter(None, [*engines, *self.hints]))
        if endless and seconds_left > _SILENT_SECONDS:
            fact = (
                f"Games of {listed(endless)} are still going after "
                f"{counted(run.settings.max_rounds, 'round')}, and may never end. {wait}"
            )
            advice = "A lower --max-rounds or fewer --games is quicker."
            self._once("cutoff", Message(fact, advice, "games"))
        elif reasons and seconds_left > _SILENT_SECONDS:
            why = f"It is slow because {'; and '.join(reasons)}. Or try fewer --games."
            self._once("slow", Message(wait, why, "games"))
        elif seconds_left > _LONG_WAIT_SECONDS:
            self._once("slow", f"{wait} {self._caller.how_to_stop}".strip())

    def _once(self, topic: str, text: str) -> None:
        if topic not in self._said:
            self._said.add(topic)
            self._caller.note(text)
