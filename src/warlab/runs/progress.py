"""Telling the user, on stderr, how a run is going."""

import contextlib
import sys
import time
from typing import Any

from warlab.errors import listed
from warlab.game.outcomes import CUTOFF
from warlab.plumbing.words import counted, duration, printable
from warlab.runs.record import Run
from warlab.runs.target import expected_games

_QUIET_SECONDS = 1.0
_REFRESH_SECONDS = 0.25
_UNEXPLAINED_SECONDS = 2.0
_LONG_WAIT_SECONDS = 10


class Progress:
    def __init__(self) -> None:
        self.hints: list[str] = []
        """What in the rules made the last chunk slow."""
        self._bar: Any = None
        self._said: set[str] = set()
        self._began = self._refreshed = 0.0
        self._played_before = 0

    def note(self, text: str) -> None:
        # A terminal that has been closed must not stop the run from being saved.
        with contextlib.suppress(OSError):
            if self._bar is not None:
                self._bar.clear()
            print(printable(text), file=sys.stderr, flush=True)

    def waiting(self, seconds: float) -> None:
        if seconds > _UNEXPLAINED_SECONDS:
            self._once("waiting", "Waiting for the workers to start.")

    def begin(self, run: Run) -> None:
        self._began, self._played_before = time.monotonic(), run.played

    def update(self, run: Run, games_per_second: float | None) -> None:
        now = time.monotonic()
        seconds = now - self._began
        if seconds < _QUIET_SECONDS or now - self._refreshed < _REFRESH_SECONDS:
            return
        self._refreshed = now
        if games_per_second is not None:
            total = expected_games(run)
            self._forecast(run, (total - run.played) / games_per_second)
            self._draw_bar(run.played, total)
        elif run.played == self._played_before and seconds > _UNEXPLAINED_SECONDS:
            self._once(
                "silent",
                f"No game has ended yet. One that never ends reaches its cutoff after "
                f"{run.settings.max_rounds:,} rounds: a lower --max-rounds shows that sooner.",
            )

    def end(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def _draw_bar(self, played: int, total: int) -> None:
        if not sys.stderr.isatty():
            return
        if self._bar is None:
            from tqdm import tqdm

            self._bar = tqdm(
                total=total, initial=played, unit=" games", unit_scale=True, leave=False
            )
        self._bar.total = total
        self._bar.update(played - self._bar.n)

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
            self._once("slow", f"{wait} Ctrl-C stops it.")

    def _once(self, topic: str, text: str) -> None:
        if topic not in self._said:
            self._said.add(topic)
            self.note(text)
