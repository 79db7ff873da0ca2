"""The question that a lab address asks, and how it is read from and written to that address.

The address holds the whole question as it was typed, mistakes included, so Back, Reload and
bookmarks work with no state in the server. `form.py` checks it.
"""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase
from urllib.parse import parse_qsl, urlencode

import attrs

from warlab.catalogue.variant import NO_RULES
from warlab.web import typed_values

OUR_GAME = "our game"

DEFAULTS = {
    "within": "15 minutes",
    "seconds-per-round": "2",
    "own-pace": "",
    "games": "20,000",
    "seed": "1",
    "share": "90%",
    "winner": "1",
    "wins": "fair",
    "max-rules": "2",
    "deal": "1",
    "search": "",
}
"""The fields that take one value. With `own-pace`, a timer keeps its own pace and does not follow
the page's. `winner` is the seat that the goal `wins` is about. `search` is set once the button
that starts a search has been pressed."""

OTHER_WINS = "other"
"""The choice in the `wins` menu that opens a field, `wins-other`, for typing a percentage."""
_FIRST_OTHER_WINS = "60%"


@attrs.frozen
class TypedRule:
    """One rule's card as the form has it, mistakes included."""

    name: str
    values: Mapping[str, str] = attrs.Factory(dict)
    """The text of its options and conditions."""
    seat: str = ""


@attrs.frozen
class NamedGame:
    """A set of rules, and what the user calls it."""

    spec: str
    """A variant argument, such as `jokers+face-down=1`. It names no file."""
    name: str = ""


@attrs.frozen(kw_only=True)
class LabQuestion:
    """Everything that the page asks: the game being set up, the kept games and the settings."""

    game: NamedGame = NamedGame(NO_RULES)
    rules: tuple[TypedRule, ...] | None = None
    """The game's cards, where its `spec` cannot hold them all: one has a mistake, or is replaced
    by a later one. They then count in place of the `spec`."""
    kept: tuple[NamedGame, ...] = ()
    players: tuple[str, ...] = ()
    settings: Mapping[str, str] = attrs.Factory(DEFAULTS.copy)

    @classmethod
    def read(cls, query: str) -> "LabQuestion":
        """Read the query of an address, or the fields of a submitted form."""
        pairs = [(key, text.strip()) for key, text in parse_qsl(query, keep_blank_values=True)]
        fields = dict(pairs)
        if fields.get("wins") == OTHER_WINS:
            fields["wins"] = fields.get("wins-other") or _FIRST_OTHER_WINS

        def each(name: str) -> list[str]:
            return [" ".join(text.split()) for key, text in pairs if key == name]

        specs = [text for key, text in pairs if key == "kept"]
        kept = itertools.zip_longest(specs, each("kept-name"), fillvalue="")
        return cls(
            game=NamedGame(fields.get("game") or NO_RULES, "".join(each("name")[-1:])),
            rules=tuple(_typed_rules(fields)) or None,
            kept=tuple(NamedGame(spec, name) for spec, name in kept if spec),
            players=without_blank_end(each("player")),
            settings={name: fields.get(name, default) for name, default in DEFAULTS.items()},
        )

    def setting(self, name: str) -> str:
        """Return a setting as the library reads it. A blank field has its default."""
        text = self.settings[name] or DEFAULTS[name]
        # The command line takes a bare number for rounds, but this field asks for a time.
        tidied = typed_values.as_time(text) if name == "within" else typed_values.as_number(text)
        # Capitals are kept where they can be, since 1M is a million and 1m is not.
        return text if tidied == text.lower() else tidied

    def with_settings(self, **settings: object) -> "LabQuestion":
        texts = {name.replace("_", "-"): str(value) for name, value in settings.items()}
        return attrs.evolve(self, settings={**self.settings, **texts})

    @property
    def compared(self) -> tuple[NamedGame, ...]:
        """The kept games, and then the one that is being set up, unless that is one of them."""
        ours = NamedGame(self.game.spec, self.game.name or OUR_GAME)
        return with_default_names(self.kept if self.is_kept else (*self.kept, ours))

    @property
    def is_kept(self) -> bool:
        """Whether the game that is being set up is one of the kept games."""
        return any(each.spec == self.game.spec for each in self.kept)

    def address(self, path: str, button: str = "") -> str:
        """Return the address that asks this question, or what pressing `button` makes of it."""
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
        yield from (("kept-name", name) for name in without_blank_end([k.name for k in self.kept]))
        yield from (("player", name) for name in self.players)
        for name, default in DEFAULTS.items():
            if self.setting(name) != default:
                yield name, self.setting(name)


def with_default_names(games: Sequence[NamedGame]) -> tuple[NamedGame, ...]:
    """Call the unnamed games `game A`, `game B` and so on, since a spec reads badly in prose."""
    taken = {game.name for game in games}
    free = (name for letter in ascii_uppercase if (name := f"game {letter}") not in taken)
    return tuple(NamedGame(game.spec, game.name or next(free, game.spec)) for game in games)


def without_blank_end(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(reversed(list(itertools.dropwhile(lambda text: not text, reversed(texts)))))


def _typed_rules(fields: Mapping[str, str]) -> Iterator[TypedRule]:
    """Yield the cards, from fields such as `rule.0`, `rule.0.cards` and `seat.0`.

    Beside a condition is a menu, If or Unless. Its field, such as `as.0.if-war`, holds the name
    that the condition should now have.
    """
    for key, name in fields.items():
        if found := re.fullmatch(r"rule\.(\d+)", key):
            place, values = found[1], {}
            for other, text in fields.items():
                if other.startswith(f"{key}."):
                    option = other.removeprefix(f"{key}.")
                    values[fields.get(f"as.{place}.{option}", option)] = text
            yield TypedRule(name, values, fields.get(f"seat.{place}", ""))
