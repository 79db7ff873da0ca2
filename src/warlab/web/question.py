"""What an address asks. It holds the whole question, as typed, so the server stores nothing."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase
from urllib.parse import parse_qsl, urlencode

import attrs

from warlab.catalogue.variant import NO_RULES

OUR_GAME = "our game"

DEFAULTS = {
    "within": "15 minutes",
    "seconds-per-round": "2",
    "games": "20,000",
    "seed": "1",
    "share": "90%",
    "wins": "fair",
    "max-rules": "2",
    "deal": "1",
    "search": "",
}
"""The fields that take one value. `search` says that the button of `find` has been pressed."""


@attrs.frozen
class TypedRule:
    """A rule as the form has it, mistakes included."""

    name: str
    values: Mapping[str, str] = attrs.Factory(dict)
    """Its options and conditions."""
    seat: str = ""


@attrs.frozen
class NamedGame:
    spec: str
    """A variant argument, of names only."""
    name: str = ""


@attrs.frozen(kw_only=True)
class LabQuestion:
    game: NamedGame = NamedGame(NO_RULES)
    rules: tuple[TypedRule, ...] | None = None
    """The form's fields, which then count in place of the game's `spec`."""
    kept: tuple[NamedGame, ...] = ()
    players: tuple[str, ...] = ()
    settings: Mapping[str, str] = attrs.Factory(DEFAULTS.copy)

    @classmethod
    def read(cls, query: str) -> "LabQuestion":
        pairs = [(key, text.strip()) for key, text in parse_qsl(query, keep_blank_values=True)]
        fields = dict(pairs)

        def each(name: str) -> list[str]:
            return [text for key, text in pairs if key == name]

        kept = itertools.zip_longest(each("kept"), each("kept-name"), fillvalue="")
        return cls(
            game=NamedGame(fields.get("game") or NO_RULES, fields.get("name", "")),
            rules=tuple(_typed_rules(fields)) or None,
            kept=tuple(NamedGame(spec, name) for spec, name in kept if spec),
            players=_without_blank_end(each("player")),
            settings={name: fields.get(name, default) for name, default in DEFAULTS.items()},
        )

    def setting(self, name: str) -> str:
        text = self.settings[name] or DEFAULTS[name]
        # The command line takes a bare number for rounds, but this field asks for a time.
        return f"{text} minutes" if name == "within" and re.fullmatch(r"[\d.]+", text) else text

    def with_settings(self, **settings: object) -> "LabQuestion":
        texts = {name: str(value) for name, value in settings.items()}
        return attrs.evolve(self, settings={**self.settings, **texts})

    @property
    def compared(self) -> tuple[NamedGame, ...]:
        """The kept games, and then the one that is being set up, unless that is one of them."""
        ours = NamedGame(self.game.spec, self.game.name or OUR_GAME)
        return lettered(self.kept if self.is_kept else (*self.kept, ours))

    @property
    def is_kept(self) -> bool:
        return any(each.spec == self.game.spec for each in self.kept)

    def address(self, path: str, button: str = "") -> str:
        """With `button`, it asks for what pressing that one would lead to."""
        query = urlencode([*self._fields(), *([("do", button)] if button else [])], safe="=:@/")
        return f"{path}?{query}" if query else path

    def _fields(self) -> Iterator[tuple[str, str]]:
        if self.game.spec != NO_RULES:
            yield "game", self.game.spec
        if self.game.name:
            yield "name", self.game.name
        for place, rule in enumerate(self.rules or ()):
            yield f"rule.{place}", rule.name
            yield from ((f"rule.{place}.{name}", text) for name, text in rule.values.items())
            if rule.seat:
                yield f"seat.{place}", rule.seat
        yield from (("kept", each.spec) for each in self.kept)
        yield from (("kept-name", name) for name in _without_blank_end([k.name for k in self.kept]))
        yield from (("player", name) for name in self.players)
        for name, default in DEFAULTS.items():
            if self.setting(name) != default:
                yield name, self.setting(name)


def lettered(games: Sequence[NamedGame]) -> tuple[NamedGame, ...]:
    """Each with a name: a variant argument does not belong in a sentence."""
    taken = {game.name for game in games}
    free = (name for letter in ascii_uppercase if (name := f"game {letter}") not in taken)
    return tuple(NamedGame(game.spec, game.name or next(free, game.spec)) for game in games)


def _typed_rules(fields: Mapping[str, str]) -> Iterator[TypedRule]:
    for key, name in fields.items():
        if found := re.fullmatch(r"rule\.(\d+)", key):
            values = {
                other.removeprefix(f"{key}."): text
                for other, text in fields.items()
                if other.startswith(f"{key}.")
            }
            yield TypedRule(name, values, fields.get(f"seat.{found[1]}", ""))


def _without_blank_end(texts: list[str]) -> tuple[str, ...]:
    return tuple(reversed(list(itertools.dropwhile(lambda text: not text, reversed(texts)))))
