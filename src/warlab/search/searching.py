"""`warlab find` from start to finish: screen ever larger mixes of changes, and confirm the best."""

import contextlib
import math
import re
import sys
from collections.abc import Callable, Iterator, Sequence

import attrs
from tqdm import tqdm

from warlab.analysis.figures import Analysis
from warlab.analysis.view_options import View
from warlab.catalogue.names import is_built_in
from warlab.catalogue.plugins import BUILT_IN
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.variant import Variant
from warlab.engines.fast.jit.obstacles import why_no_kernels
from warlab.errors import InputError, WarlabError, listed
from warlab.limits import DEFAULT_GAMES, MAX_ROUNDS
from warlab.plumbing import files, stalls
from warlab.plumbing.options import as_flags
from warlab.plumbing.words import counted, printable, shell_word
from warlab.rulebook.advice import warnings_before_play
from warlab.rulebook.book import Rulebook
from warlab.runs.execution import execute
from warlab.runs.planning.request import Request
from warlab.runs.record import RuleRecord, Run
from warlab.runs.settings import Settings, checked, checked_max_rounds, checked_seed
from warlab.runs.storage import saved
from warlab.runs.workers.pools import available_cores
from warlab.search import ranking
from warlab.search.changes import changes_worth_trying
from warlab.search.goal import Goal, Verdict, read_goal
from warlab.search.ranking import Mix
from warlab.search.screening import FIRST_GAME, Screening, Trial
from warlab.search.search_options import DEFAULT_MAX_RULES, ENDLESS_ROUNDS, SearchOptions
from warlab.search.suggestions import SearchResult, Suggestion

MOST_RULES = 5
# Counts of mixes, and never seconds, so that a seed repeats a search on any machine.
_BATCH, _BATCHES = 40, 5
_SECOND_LOOKS = 24
_CONFIRMATIONS = 3
# Hardly a game of War lasts this many times the mean.
_LONGEST_OVER_MEAN = 30

# At a kitchen table, "the As and the Ks" would be taken for eight cards.
_CARD = re.compile(r"(?<=[a-z] )(?P<rank>[2-9JQKA]|10)(?P<suit>[shdc]?)\b")
_FACES = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}


def search(
    options: SearchOptions, warn: Callable[[str], None], output: files.PathLike | None = None
) -> SearchResult:
    """`output` is a file that the caller will write, to be checked before play."""
    resolver = Resolver(options.plugins)
    searcher = _Searcher(options, resolver, warn)
    files.check_outputs([output], resolver.files_read())
    saved.refuse_to_lose([output])
    with stalls.named(), _noting_compilation():
        return searcher.run()


class _Searcher:
    def __init__(
        self, options: SearchOptions, resolver: Resolver, warn: Callable[[str], None]
    ) -> None:
        self._options, self._resolver, self._warn = options, resolver, warn
        self._start = _starting_game(options.from_, resolver)
        start_warnings = resolver.warnings()
        book = Rulebook(self._start.rules)
        self._seats = book.setup.seats
        self._goal = read_goal(options, self._seats)
        self._settings = _settings(options, self._goal)
        rules = DEFAULT_MAX_RULES if options.max_rules is None else options.max_rules
        self._max_rules = checked("--max-rules", rules, 1, MOST_RULES)
        jobs = available_cores() if options.jobs is None else options.jobs
        self._jobs = checked("--jobs", jobs, 1, 1024)
        self._changes = changes_worth_trying(resolver.catalogue, self._start, options.exclude, warn)
        self._trials: dict[Mix, Trial] = {}
        self._tried: set[Mix] = set()
        self._warned_of: set[str] = set()
        # A search uses a plugin without anybody naming its rules.
        about_the_start = [text for text in start_warnings if "No variant uses" not in text]
        for text in [*resolver.catalogue.problems, *about_the_start, *warnings_before_play(book)]:
            warn(text)

    def run(self) -> SearchResult:
        for error in self._screen([()], closely=True, jobs=1).values():
            raise type(error)(f"Cannot search from {self._start.name}. {error}")
        if self._trials[()].verdict is not Verdict.MISSES and (result := self._confirm([])).met:
            return result
        self._screen_single_changes()
        for size in range(2, self._max_rules + 1):
            self._screen_mixes(size)
        return self._confirm_best() or self._confirm_nearest()

    def _screen_single_changes(self) -> None:
        singles: list[Mix] = [(change,) for change in self._changes]
        _note(f"Trying {counted(len(singles), 'single change')}.")
        # In this process, so that each kernel is compiled once, and the workers inherit it.
        failures = self._screen(singles, closely=True, jobs=1)
        playable = {change.rule for mix in self._trials for change in mix}
        for [change], error in failures.items():
            is_ours = is_built_in(self._resolver.catalogue.find(change.rule).origin)
            if change.rule not in playable and not is_ours:
                self._warn_once((change,), error)
        first_of_each = {trial.digest: mix for mix, trial in reversed(self._trials.items())}
        distinct = set(first_of_each.values())
        self._trials = {mix: trial for mix, trial in self._trials.items() if mix in distinct}

    def _screen_mixes(self, size: int) -> None:
        if self._has_answers(ranking.FEW_ANSWERS):
            return
        for batch in range(_BATCHES):
            mixes = ranking.promising(self._goal, self._trials, size, self._tried)[:_BATCH]
            if not mixes or self._has_answers(ranking.MOST_ANSWERS):
                return
            if not batch:
                _note(f"Trying the likeliest mixes of {size} changes.")
            self._screen(mixes, closely=False, jobs=self._jobs)

    def _has_answers(self, count: int) -> bool:
        return len(ranking.unlike(ranking.best(self._goal, self._trials))) >= count

    def _screen(self, mixes: Sequence[Mix], closely: bool, jobs: int) -> dict[Mix, WarlabError]:
        """Add to the trials. Return why any mix could not be played."""
        self._tried.update(mixes)
        variants: dict[Mix, Variant] = {}
        failures: dict[Mix, WarlabError] = {}
        for mix in mixes:
            try:
                variant = self._variant(mix)
                variants[mix] = attrs.evolve(variant, spec=self._resolver.arguments(variant))
            except InputError as error:
                failures[mix] = error
        screening = Screening(
            [*variants.values()], self._goal, self._settings, self._seats, closely
        )
        bar = tqdm(total=len(variants), unit=" variants", leave=False, disable=None, delay=0.5)
        with bar, contextlib.closing(screening.trials(jobs)) as trials:
            for mix, trial in zip(variants, trials, strict=True):
                bar.update()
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
        find = self._resolver.catalogue.find
        suspects = {each.rule for each in mix if not is_built_in(find(each.rule).origin)}
        suspects = suspects or {change.rule for change in mix}
        if not suspects <= self._warned_of:
            self._warned_of |= suspects
            self._warn(f"{listed([change.term for change in mix], 'with')} is left out. {error}")

    def _variant(self, mix: Mix) -> Variant:
        if not mix:
            return self._start
        start = [] if self._options.from_ is None else [self._start]
        return self._resolver.one([*start, *(change.term for change in mix)])

    def _confirm_best(self) -> SearchResult | None:
        """Any that fresh deals do not bear out gives its place to the next."""
        borne_out: list[Mix] = []
        for _ in range(_CONFIRMATIONS):
            chosen = ranking.varied(ranking.best(self._goal, self._trials))
            if not chosen:
                return None
            result, playable = self._confirm_playable(chosen)
            borne_out = self._meeting(playable, result)
            if borne_out == chosen:
                return result
            for mix in set(playable) - set(borne_out):
                self._trials[mix] = attrs.evolve(self._trials[mix], verdict=Verdict.TOO_CLOSE)
        return self._confirm(borne_out) if borne_out else None

    def _confirm_nearest(self) -> SearchResult:
        # Most were dropped after a few games, which is too few to put them in order.
        near = ranking.nearest(self._goal, self._trials)
        self._screen(near[:_SECOND_LOOKS], closely=True, jobs=self._jobs)
        chosen = ranking.varied(ranking.nearest(self._goal, self._trials))[: ranking.FEW_ANSWERS]
        result, chosen = self._confirm_playable(chosen)
        ending = [
            mix
            for mix, each in zip(chosen, result.suggestions, strict=False)
            if not result.sample(each).endless
        ]
        kept = self._meeting(chosen, result) or ending
        return result if kept == chosen else self._confirm(kept)

    def _meeting(self, mixes: Sequence[Mix], result: SearchResult) -> list[Mix]:
        return [mix for place, mix in enumerate(mixes) if result.suggestions[place].meets_goal]

    def _confirm_playable(self, mixes: list[Mix]) -> tuple[SearchResult, list[Mix]]:
        """A rule may fail in a game that screening did not come to."""
        if mixes:
            _note(f"Checking the best on {self._settings.games:,} fresh deals.")
        with contextlib.suppress(WarlabError):
            return self._confirm(mixes), mixes
        self._compare([()])
        for mix in mixes:
            try:
                self._compare([mix])
            except WarlabError as error:
                self._warn_once(mix, error)
                del self._trials[mix]
        playable = [mix for mix in mixes if mix in self._trials]
        return self._confirm(playable), playable

    def _compare(self, mixes: Sequence[Mix]) -> Run:
        request = Request(
            variants=[self._variant(mix) for mix in mixes],
            games=self._settings.games,
            seed=self._settings.seed,
            max_rounds=self._settings.max_rounds,
            plugins=self._options.plugins,
            jobs=self._jobs,
        )
        # The start's warnings have been given, and a change may well override one of its rules.
        run = execute(request, lambda _warning: None).run
        if not run.complete:
            raise KeyboardInterrupt
        return run

    def _confirm(self, mixes: Sequence[Mix]) -> SearchResult:
        analysis = Analysis(self._compare([(), *mixes]), self._goal.view)
        start, *others = (
            self._suggestion(mix, analysis, place) for place, mix in enumerate([(), *mixes])
        )
        return SearchResult(
            goal=self._goal,
            analysis=analysis,
            start=start,
            suggestions=tuple(others or [start]),
            tried=len(self._tried - {()}),
            max_rules=self._max_rules,
            title=View(title=self._options.title).title,
            command=self._own_command(analysis.run.variants[0].rules),
        )

    def _own_command(self, rules: Sequence[RuleRecord]) -> str | None:
        if any(rule.package is None for rule in rules):
            return None
        options = self._options
        # With its rules spelt out, the starting game needs no YAML file.
        start = options.from_ and self._resolver.spelt_out(self._start.rules)
        paths = [*map(str, options.plugins), *(rule.file for rule in rules if rule.file)]
        plugins = list(dict.fromkeys(paths))
        same = attrs.evolve(options, from_=start, plugins=plugins, seed=None, jobs=None)
        return " ".join(["warlab find", *as_flags(same), f"--seed {self._settings.seed}"])

    def _suggestion(self, mix: Mix, analysis: Analysis, place: int) -> Suggestion:
        record, figures = analysis.run.variants[place], analysis.results[place]
        sample = self._goal.sample(record.tally.histograms)
        added = record.rules[len(record.rules) - len(mix) :]
        return Suggestion(
            name=record.name,
            changes=tuple(map(_sentence, added)),
            meets_goal=self._goal.verdict(sample) is Verdict.MEETS,
            decided_wins=analysis.share(sample.first_seat_wins, sample.decided),
            command=self._command(mix, analysis),
            figures=figures,
        )

    def _command(self, mix: Mix, analysis: Analysis) -> str | None:
        goal, settings = self._goal, self._settings
        variants = [self._resolver.arguments(self._variant(m)) for m in dict.fromkeys([(), mix])]
        if None in variants:
            return None
        words = ["warlab compare", *map(str, variants)]
        for deadline in goal.view.within:
            limit = shell_word(deadline.label) if deadline.seconds else deadline.rounds
            words.append(f"--within {limit}")
        for unit in ("round", "card"):
            if pace := getattr(goal.view, f"seconds_per_{unit}"):
                words.append(f"--seconds-per-{unit} {'..'.join(f'{end:.15g}' for end in pace)}")
        if not (goal.longest or goal.mean):
            words.append("--measure wins")
        if settings.games != DEFAULT_GAMES:
            words.append(f"--games {settings.games}")
        if analysis.results[0].outcomes.cutoff:
            words.append(f"--max-rounds {settings.max_rounds}")
        return " ".join([*words, f"--seed {settings.seed}"])


def _starting_game(argument: object, resolver: Resolver) -> Variant:
    start = resolver.one("classic" if argument is None else argument)
    # A file's own name for its variant would be no argument for another command.
    return attrs.evolve(start, name=start.spec or start.name)


def _settings(options: SearchOptions, goal: Goal) -> Settings:
    if options.max_rounds is None:
        lengths = [goal.longest or 0, *filter(math.isfinite, goal.mean or ())]
        max_rounds = min(max(ENDLESS_ROUNDS, _LONGEST_OVER_MEAN * int(max(lengths))), MAX_ROUNDS)
    else:
        max_rounds = checked_max_rounds(options.max_rounds)
    games = DEFAULT_GAMES if options.games is None else options.games
    return Settings(
        seed=checked_seed(options.seed),
        games=checked("--games", games, 10_000, FIRST_GAME // 1000),
        max_rounds=max_rounds,
    )


def _sentence(rule: RuleRecord) -> str:
    return _CARD.sub(_card_in_words, rule.in_words) if rule.package == BUILT_IN else rule.in_words


def _card_in_words(card: re.Match[str]) -> str:
    rank = _FACES.get(card["rank"], card["rank"])
    return f"{rank} of {_SUITS[card['suit']]}" if card["suit"] else rank


def _note(text: str) -> None:
    with contextlib.suppress(OSError):
        tqdm.write(printable(text), file=sys.stderr)


@contextlib.contextmanager
def _noting_compilation() -> Iterator[None]:
    if obstacle := why_no_kernels():
        failure, fix = obstacle
        raise WarlabError(f"find needs the fast engine, but {failure}. {fix}.")
    from warlab.engines.fast.jit.compiling import on_first_compile

    notice = (
        "Compiling the fast engine for these kinds of game. It takes a minute or so, this once."
    )
    with on_first_compile(lambda: _note(notice)):
        yield
