"""Telling the caller how a run is going, and why it takes long."""

import time

from warlab.errors import listed
from warlab.game.outcomes import CUTOFF
from warlab.plumbing.caller import Caller
from warlab.plumbing.words import counted, duration
from warlab.runs.record import Run
from warlab.runs.target import expected_games

_QUIET_SECONDS = 1.0
_REFRESH_SECONDS = 0.25
_UNEXPLAINED_SECONDS = 2.0
_LONG_WAIT_SECONDS = 10


class Progress:
    def __init__(self, caller: Caller) -> None:
        self.hints: list[str] = []
        """What in the rules made the last chunk slow."""
        self._caller = caller
        self._said: set[str] = set()
        self._began = self._refreshed = 0.0
        self._played_before = self._played = 0

    def waiting(self, seconds: float) -> None:
        if seconds > _UNEXPLAINED_SECONDS:
            self._once("waiting", "Waiting for the workers to start.")

    def begin(self, run: Run) -> None:
        self._began, self._played_before = time.monotonic(), run.played
        self._count(run)

    def update(self, run: Run, games_per_second: float | None) -> None:
        if run.played != self._played:
            self._count(run)
        now = time.monotonic()
        seconds = now - self._began
        if seconds < _QUIET_SECONDS or now - self._refreshed < _REFRESH_SECONDS:
            return
        self._refreshed = now
        if games_per_second is not None:
            self._forecast(run, (expected_games(run) - run.played) / games_per_second)
        elif run.played == self._played_before and seconds > _UNEXPLAINED_SECONDS:
            self._once(
                "silent",
                f"No game has ended yet. One that never ends reaches its cutoff after "
                f"{run.settings.max_rounds:,} rounds: a lower --max-rounds shows that sooner.",
            )

    def _count(self, run: Run) -> None:
        self._played = run.played
        total = run.played if run.complete else expected_games(run)
        self._caller.progress(run.played, total, "games")

    def _forecast(self, run: Run, seconds_left: float) -> None:
        wait = f"This will take about {duration(seconds_left)} more."
        endless = [v.name for v in run.variants if CUTOFF in v.tally.histogram("end")]
        reasons = dict.fromkeys(filter(None, [v.engine_reason for v in run.variants] + self.hints))
        if endless and seconds_left > _QUIET_SECONDS:
            self._once(
                "cutoff",
                f"Games of {listed(endless)} are reaching the cutoff at "
                f"{counted(run.settings.max_rounds, 'round')}, and may never end. {wait} "
                "A lower --max-rounds or fewer --games is quicker.",
            )
        elif reasons and seconds_left > _QUIET_SECONDS:
            self._once(
                "slow",
                f"{wait} It is slow because {'; and '.join(reasons)}. Or try fewer --games.",
            )
        elif seconds_left > _LONG_WAIT_SECONDS:
            self._once("slow", f"{wait} {self._caller.how_to_stop}".strip())

    def _once(self, topic: str, text: str) -> None:
        if topic not in self._said:
            self._said.add(topic)
            self._caller.note(text)
