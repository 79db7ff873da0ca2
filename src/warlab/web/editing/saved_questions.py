"""Saves a whole question as an experiment file, and opens such a file or a plain variant file.

`warlab compare` reads the same experiment file, and gives the same figures.
"""

import contextlib
from collections.abc import Mapping, Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

import attrs

from warlab.analysis.experiment import options_in
from warlab.catalogue.parts import free_name
from warlab.catalogue.variant import NO_RULES, Variant
from warlab.catalogue.yaml.parsing import decode
from warlab.catalogue.yaml.writing import experiment_to_yaml
from warlab.comparison import make_view
from warlab.errors import InputError, WarlabError, listed
from warlab.plumbing.options import each_of
from warlab.plumbing.words import normal
from warlab.web import limits
from warlab.web.form import Form, options_from_goal
from warlab.web.question import OUR_GAME, LabQuestion, NamedGame, without_blank_end

_SETTINGS = ("within", "seconds-per-round", "games", "seed")
# The lab does these anyway, or they change no figure.
_NEEDLESS = ("comebacks", "jobs", "engine")


def write(form: Form, seats: int) -> str:
    """Return the text of the experiment file. `seats` is the most that any of the games has."""
    question = form.question
    variants: dict[str, Variant] = {}
    for game in question.compared:
        # A file does not tell apart names that differ only in their capitals.
        key = free_name(normal(game.name), variants)
        name = game.name + key.removeprefix(normal(game.name))
        variants[key] = Variant(name=name, rules=form.variant(game).rules)
    options = {
        "players": list(form.players(seats).names),
        **{name: question.setting(name) for name in _SETTINGS},
        "max-rounds": str(limits.MAX_ROUNDS),
    }
    return experiment_to_yaml(list(variants.values()), options, form.resolver.catalogue)


def read(form: Form, file_name: str, data: bytes) -> tuple[LabQuestion, list[str]]:
    """Return the form's question with what a file says, and remarks on anything left unused.

    A file of one variant replaces only the game that is being set up. Any other replaces the kept
    games too, and an experiment also the names and settings that it has.
    """
    path = Path(PureWindowsPath(file_name).name or "upload.yaml")
    variants = form.resolver.read_upload(path.name, data)
    if len(variants) > limits.MAX_COMPARED:
        raise InputError(
            f"{file_name} holds {len(variants)} games, and the lab compares at most "
            f"{limits.MAX_COMPARED}. Take some out of the file."
        )
    typed = options_in(decode(data, path), path)
    options = {normal(name.rstrip("_")): list(each_of(value)) for name, value in typed.items()}
    if added := options.pop("with", []):
        variants = [_with(form, variant, added) for variant in variants]
    labels = options.pop("labels") if len(options.get("labels", ())) == len(variants) else None
    names = labels or [variant.name for variant in variants]
    games = [_game(form, *pair) for pair in zip(variants, names, strict=True)]

    question, remarks = attrs.evolve(form.question, rules=None), []
    if typed or games[1:]:
        question = _comparing(question, games)
    else:
        question = attrs.evolve(question, game=games[0])
        if question.is_kept:
            same = next(game for game in question.compared if game.spec == games[0].spec)
            remarks.append(f"It has the same rules as “{same.name}”.")
    if "players" in options:
        question = attrs.evolve(question, players=_names(options.pop("players")))
    given = {name: options.pop(name)[0] for name in _SETTINGS if len(options.get(name, ())) == 1}
    if given.get("within", "").replace(",", "").isdigit():
        given["within"] += " rounds"
    question = question.with_settings(**given, **_pace_settings(variants, given, bool(typed)))
    if options.get("max-rounds") == [str(limits.MAX_ROUNDS)]:
        del options["max-rounds"]
    if unused := [f"“{name}”" for name in options if name not in _NEEDLESS]:
        remarks.append(f"The lab has no place for the file's {listed(unused)}.")
    return question, remarks


def _with(form: Form, variant: Variant, added: Sequence[str]) -> Variant:
    rules = form.resolver.one([variant, *added]).rules
    return attrs.evolve(variant, rules=rules, spec=form.resolver.spelt_out(rules))


def _game(form: Form, variant: Variant, name: str) -> NamedGame:
    """Return the variant as a game. A name that only spells its rules is kept if it is a word."""
    spec = variant.spec or NO_RULES
    if not form.spells(name, variant.rules):
        # A file that was edited by hand may still have a name that spells its old rules.
        with contextlib.suppress(WarlabError):
            if normal(name) not in form.resolver.catalogue and form.resolver.one(name).rules:
                name = ""
        return NamedGame(spec, name)
    is_word = normal(name) in form.resolver.catalogue
    return NamedGame(normal(name), name) if is_word else NamedGame(spec)


def _comparing(question: LabQuestion, games: list[NamedGame]) -> LabQuestion:
    """Open the last of the games, and keep each one that an edit should not change."""
    *others, last = games
    if last.name in ("", OUR_GAME) and all(game.spec != last.spec for game in others):
        games = others
    return attrs.evolve(question, game=NamedGame(last.spec), kept=tuple(games))


def _names(players: Sequence[str]) -> tuple[str, ...]:
    names = ["" if name == f"Player {seat}" else name for seat, name in enumerate(players, 1)]
    return without_blank_end(names)


def _pace_settings(
    variants: Sequence[Variant], given: Mapping[str, str], is_experiment: bool
) -> dict[str, Any]:
    """Return the settings under which each timer in the file runs at the pace that it has there."""
    uses = [use for variant in variants for use in variant.rules]
    paces = {
        use.options.get(name, use.type.options[name].default if is_experiment else None)
        for use in uses
        for name in options_from_goal(use.type, "pace")
    } - {None}
    if not paces:
        return {"own-pace": ""} if is_experiment else {}
    if len(paces) == 1 and "seconds-per-round" not in given:
        return {"own-pace": "", "seconds-per-round": paces.pop()}
    ours = make_view({"seconds_per_round": given.get("seconds-per-round")}).pace[-1]
    agree = "seconds-per-round" in given and paces == {f"{ours:g}"}
    return {"own-pace": "" if agree else "yes"}
