"""Words the library's notes, warnings and errors for the lab, whose reader has no command line.

A library message keeps its facts apart from its advice about flags (`plumbing/messages.py`). The
lab shows the facts, and adds advice that names the page's own fields.
"""

from collections.abc import Iterable

from warlab.catalogue.conditions import Condition
from warlab.catalogue.yaml.parsing import FileError
from warlab.errors import InputError, WarlabError, listed
from warlab.limits import MAX_SEATS
from warlab.plumbing.messages import reworded
from warlab.render.prose.players import Players
from warlab.render.rules.wording import all_named, with_names
from warlab.web import typed_values

_ADVICE = {
    "games": "To be surer, play more games, under “More settings”.",
    "max_rules": "Or let it change more rules, or use one of these and search again.",
    "from_": "Or use one of these, and search again.",
}
_EXAMPLES = {
    "cards": "cards, such as 7, queens, ace of spades, red or face cards",
    "card": "a card, such as queen or ace of spades",
    "rank": "a card, such as 7 or queen",
    "time": "a time, such as 15 minutes",
    "chance": "a chance, such as 30%",
    "number": "a number",
    "whole number": "a whole number",
}


def all_for_page(messages: Iterable[str], players: Players) -> list[str]:
    """Word each message with the players' names, but leave out any that is not for the page."""
    return [for_players(text, players) for text in reworded(messages, _ADVICE)]


def for_page(message: str) -> str:
    """Word one message, but leave `seat 1` as it is. It is empty if it is only for a terminal."""
    return "".join(reworded([message], _ADVICE))


def error_for_page(error: WarlabError) -> str:
    """Word an error. One that has no words for the page is shown whole, so that it is not lost."""
    text = error.reason or for_page(error.args[0]) or str(error)
    # The other kinds of error are for a rule's author, and may quote its code.
    return for_players(text) if type(error) is InputError else text


def file_error_for_page(error: WarlabError, file_name: str) -> tuple[str, str]:
    """Return why a file was not opened, and any details for the page to fold away.

    The library explains a mistake on a line to the file's author, with keys, terms and flags.
    """
    if not isinstance(error, FileError):
        return str(error) if error.reason else error_for_page(error), ""
    return (
        f"The lab cannot use line {error.line} of {file_name}, so your game is as it was. "
        "Correct that line, or open a file that “Save to a file” made.",
        str(error),
    )


def for_players(text: str, players: Players | None = None) -> str:
    """Put `player` for `seat`, and a name for `seat 1`, as the rule sheet does."""
    return with_names(text, players or all_named(Players(), MAX_SEATS))


def label_of(field: typed_values.Field) -> str:
    """Return the words that stand before an option's or a condition's value."""
    if isinstance(field, Condition):
        return f"{field.name.partition('-')[0].capitalize()} {field.label}"
    words = field.help or field.name.replace("-", " ")
    return words[:1].upper() + words[1:]


def setting_in_words(field: typed_values.Field, value: str) -> str:
    """Return a sentence such as `How many: 2.`"""
    return f"{label_of(field)}: {typed_values.shown(field, value)}."


def what_to_type(field: typed_values.Field) -> str:
    """Say in a sentence which values an option or a condition takes."""
    kind = typed_values.kind_of(field)
    choices = [f"“{typed_values.label(field, each)}”" for each in typed_values.choices(field)]
    if kind == "choice":
        return f"Choose {listed(choices, 'or')}."
    if kind == "text":
        return f"Type {field.kind.expected}."
    words = f", or {listed(choices, 'or')}" if choices and kind != "cards" else ""
    several = " Put commas between several." if field.kind.is_list else ""
    return f"Type {_EXAMPLES[kind]}{words}.{several}"
