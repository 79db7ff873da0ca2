"""`warlab find` from start to finish: screen ever larger mixes of changes, and confirm the best."""

import contextlib
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError

import attrs

from warlab.catalogue.names import is_built_in
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.variant import Variant
from warlab.engines.fast.jit.obstacles import why_no_kernels
from warlab.errors import InputError, WarlabError, listed
from warlab.plumbing import files
from warlab.plumbing.caller import Caller
from warlab.plumbing.messages import Message
from warlab.plumbing.words import counted
from warlab.rulebook.account.advice import warnings_before_play
from warlab.rulebook.book import Rulebook
from warlab.rulebook.tables import TableCache
from warlab.runs.storage import saved
from warlab.search import confirming, ranking
from warlab.search.changes import changes_worth_trying
from warlab.search.confirming import Confirmation
from warlab.search.goal import GoalStatus
from warlab.search.plan import SearchPlan, plan_search
from warlab.search.ranking import Mix
from warlab.search.screening import Screening, Trial
from warlab.search.search_options import SearchOptions
from warlab.search.suggestions import SearchResult

# Counts of mixes, and never seconds, so that a seed repeats a search on any machine.
_BATCH, _BATCHES = 40, 5
_SECOND_LOOKS = 24
_CONFIRMATIONS = 3


def search(
    options: SearchOptions,
    caller: Caller,
    resolver: Resolver | None = None,
    output: files.PathLike | None = None,
) -> SearchResult:
    """Find the simplest changes that meet a goal. The command, Python and the lab all call this.

    `output` is a file that the caller will write, to be checked before play.
    If the caller cancels, this raises `CancelledError`: half a search has no answer to give.
    """
    resolver = resolver or Resolver(options.plugins)
    start = resolver.one("classic" if options.from_ is None else options.from_)
    # A search uses a plugin without anybody naming its rules.
    about_the_start = [text for text in resolver.warnings() if "No variant uses" not in text]
    book = Rulebook(start.rules)
    searcher = _Searcher(plan_search(options, resolver, start, book.setup.seats), caller)
    for text in [*resolver.catalogue.problems, *about_the_start, *warnings_before_play(book)]:
        caller.warn(text)
    files.check_outputs([output], resolver.files_read())
    saved.refuse_to_lose([output])
    with caller.waiting(), _noting_compilation(caller):
        return searcher.run()


class _Searcher:
    """One search under way, with the trials of all the mixes that it has screened."""

    def __init__(self, plan: SearchPlan, caller: Caller) -> None:
        self._plan, self._caller = plan, caller
        self._goal, self._catalogue = plan.goal, plan.resolver.catalogue
        self._changes = changes_worth_trying(
            self._catalogue,
            plan.start,
            plan.options.exclude,
            caller.warn,
            plan.goal.goal_values,
            plan.goal.seat,
        )
        self._trials: dict[Mix, Trial] = {}
        self._tables: TableCache = {}
        self._tried: set[Mix] = set()
        self._warned_of: set[str] = set()

    def run(self) -> SearchResult:
        return self._answers().result(tried=len(self._tried - {()}))

    def _answers(self) -> Confirmation:
        """Screen the starting game and ever larger mixes, and confirm the ones to offer."""
        for error in self._screen([()], thorough=True, jobs=1).values():
            raise type(error)(f"Cannot search from {self._plan.start.name}. {error}")
        if self._trials[()].status is not GoalStatus.MISSES:
            unchanged = self._confirm([])
            if unchanged.meets(()):
                return unchanged
        self._screen_single_changes()
        for size in range(2, self._plan.max_rules + 1):
            self._screen_mixes(size)
        self._caller.note(f"Checking the best on {self._plan.settings.games:,} fresh deals.")
        return self._confirm_best() or self._confirm_nearest()

    def _screen_single_changes(self) -> None:
        """Screen every change alone. Of those that play alike, keep only the easiest."""
        singles: list[Mix] = [(change,) for change in self._changes]
        self._caller.note(f"Trying {counted(len(singles), 'single change')}.")
        # In this process, so that each kernel is compiled once, and the workers inherit it.
        failures = self._screen(singles, thorough=True, jobs=1)
        playable = {change.rule for mix in self._trials for change in mix}
        for [change], error in failures.items():
            is_ours = is_built_in(self._catalogue.find(change.rule).origin)
            if change.rule not in playable and not is_ours:
                self._warn_once((change,), error)
        easiest_last = sorted(self._trials, key=ranking.difficulty)[::-1]
        distinct = set({self._trials[mix].digest: mix for mix in easiest_last}.values())
        self._trials = {mix: trial for mix, trial in self._trials.items() if mix in distinct}

    def _screen_mixes(self, size: int) -> None:
        """Screen batches of mixes of one size, until there are enough answers."""
        if self._has_answers(ranking.FEW_ANSWERS):
            return
        for batch in range(_BATCHES):
            mixes = self._next_mixes(size)
            if not mixes or self._has_answers(ranking.MOST_ANSWERS):
                return
            if not batch:
                self._caller.note(f"Trying the likeliest mixes of {size} changes.")
            self._screen(mixes, thorough=False, jobs=self._plan.jobs)
            self._choose()

    def _choose(self) -> list[Mix]:
        """Return the mixes to offer so far, after a thorough trial of any that has had none.

        Most mixes that seem to meet the goal are never offered, so they are spared that trial.
        """
        while True:
            chosen = ranking.varied(ranking.best(self._goal, self._trials))
            provisional = [mix for mix in chosen if self._trials[mix].is_provisional]
            if not provisional:
                return chosen
            # Too few to repay starting processes.
            self._screen(provisional, thorough=True, jobs=1)

    def _next_mixes(self, size: int) -> list[Mix]:
        """Return the next batch of mixes to screen.

        If the starting game runs late, part of the batch is reserved for mixes with a rule that the
        goal sets, such as a timer, until one of those is an answer.
        """
        mixes = ranking.promising(self._goal, self._trials, size, self._tried)
        runs_late = (
            self._goal.status_by_part(self._trials[()].sample).get("within") is not GoalStatus.MEETS
        )
        answers = ranking.good_answers(self._goal, self._trials)
        if runs_late and not any(map(ranking.is_set_by_goal, answers)):
            mixes[:0] = list(filter(ranking.is_set_by_goal, mixes))[: _BATCH // 4]
        return list(dict.fromkeys(mixes))[:_BATCH]

    def _has_answers(self, count: int) -> bool:
        return len(ranking.good_answers(self._goal, self._trials)) >= count

    def _screen(self, mixes: Sequence[Mix], thorough: bool, jobs: int) -> dict[Mix, WarlabError]:
        """Give each mix a trial, and keep it. Return the errors of those that cannot be played."""
        self._tried.update(mixes)
        variants: dict[Mix, Variant] = {}
        failures: dict[Mix, WarlabError] = {}
        for mix in mixes:
            try:
                variant = self._plan.variant(mix)
                variants[mix] = attrs.evolve(variant, spec=self._plan.resolver.arguments(variant))
            except InputError as error:
                failures[mix] = error
        screening = Screening(
            [*variants.values()], self._goal, self._plan.settings, self._tables, thorough
        )
        with contextlib.closing(screening.trials(jobs)) as trials:
            for done, (mix, trial) in enumerate(zip(variants, trials, strict=True), 1):
                self._caller.progress(done, len(variants), "sets of rules")
                if self._caller.cancelled():
                    raise CancelledError
                if isinstance(trial, Trial):
                    self._trials[mix] = trial
                else:
                    failures[mix] = trial
        for mix, failure in failures.items():
            self._trials.pop(mix, None)
            # A plain refusal only says that these rules do not suit each other, or one seat.
            if mix and type(failure) is not InputError:
                self._warn_once(mix, failure)
        return failures

    def _warn_once(self, mix: Mix, error: WarlabError) -> None:
        """Warn that a mix failed, unless the rules to blame have been warned of already."""
        find = self._catalogue.find
        suspects = {each.rule for each in mix if not is_built_in(find(each.rule).origin)}
        suspects = suspects or {change.rule for change in mix}
        if not suspects <= self._warned_of:
            self._warned_of |= suspects
            terms = listed([change.term for change in mix], "with")
            self._caller.warn(Message(f"{terms} is left out.", str(error)))

    def _confirm_best(self) -> Confirmation | None:
        """Confirm the best mixes, replacing any that fails. Return None if none meets the goal."""
        borne_out: list[Mix] = []
        for _ in range(_CONFIRMATIONS):
            chosen = self._choose()
            if not chosen:
                return None
            confirmed = self._confirm_playable(chosen)
            for mix in confirmed.mixes:
                self._trials[mix] = attrs.evolve(
                    self._trials[mix],
                    status=GoalStatus.MEETS if confirmed.meets(mix) else GoalStatus.TOO_CLOSE,
                    is_lopsided=confirmed.sample(mix).is_lopsided,
                )
            borne_out = [mix for mix in ranking.best(self._goal, self._trials) if mix in chosen]
            if borne_out == chosen:
                return confirmed
        return self._confirm(borne_out) if borne_out else None

    def _confirm_nearest(self) -> Confirmation:
        """Confirm the mixes that come nearest to a goal that nothing has met."""
        # Most were dropped after a few games, which is too few to put them in order.
        near = ranking.nearest(self._goal, self._trials)
        self._screen(near[:_SECOND_LOOKS], thorough=True, jobs=self._plan.jobs)
        chosen = ranking.varied(ranking.nearest(self._goal, self._trials))[: ranking.FEW_ANSWERS]
        confirmed = self._confirm_playable(chosen)
        ending = [mix for mix in confirmed.mixes if not confirmed.sample(mix).endless]
        kept = list(filter(confirmed.meets, confirmed.mixes)) or ending
        return confirmed if kept == confirmed.mixes else self._confirm(kept)

    def _confirm_playable(self, mixes: list[Mix]) -> Confirmation:
        """Confirm mixes, leaving out any whose rule fails in a game that screening never met."""
        plan = self._plan
        with contextlib.suppress(WarlabError):
            return self._confirm(mixes)
        self._confirm([])
        for mix in mixes:
            try:
                confirming.play(plan, [plan.variant(mix)], self._caller)
            except WarlabError as error:
                self._warn_once(mix, error)
                del self._trials[mix]
        return self._confirm([mix for mix in mixes if mix in self._trials])

    def _confirm(self, mixes: Sequence[Mix]) -> Confirmation:
        return Confirmation(self._plan, mixes, self._caller)


@contextlib.contextmanager
def _noting_compilation(caller: Caller) -> Iterator[None]:
    """Tell the caller if the block compiles a kernel. Refuse to start if none can be compiled."""
    if obstacle := why_no_kernels():
        raise WarlabError(f"find needs the fast engine, but {obstacle.failure}. {obstacle.fix}.")
    from warlab.engines.fast.jit.compiling import on_first_compile

    notice = "Getting ready for these kinds of game. It takes some seconds, this once."
    with on_first_compile(lambda: caller.note(notice)):
        yield
