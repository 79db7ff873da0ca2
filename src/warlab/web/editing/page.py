"""Makes the lab's page for an address, after any buttons in it and any uploaded file."""

from urllib.parse import parse_qs

from warlab.catalogue.names import Catalogue
from warlab.catalogue.resolve import Resolver
from warlab.errors import WarlabError
from warlab.limits import MAX_FILE_BYTES, MAX_SEATS
from warlab.render.prose.players import Players
from warlab.render.rules.listing import list_catalogue
from warlab.render.rules.wording import all_named
from warlab.web import pages, settings, wording
from warlab.web.editing.cards import cards_of
from warlab.web.editing.edits import Editor
from warlab.web.editing.offers import Offers
from warlab.web.editing.rule_search import RuleSearch
from warlab.web.form import Form
from warlab.web.question import OTHER_WINS, LabQuestion

VIEWS = {"/": "compare", "/find": "find", "/watch": "watch"}
"""The view at each of the page's paths."""
_MOST_BUTTONS = 10


class LabPage:
    """The page with its form filled in. Its panels are empty, and its script asks for them."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._offers = Offers.of(catalogue, list_catalogue(Resolver(catalogue)))
        self._search = RuleSearch(self._offers)

    def render(self, path: str, query: str, upload: bytes | None = None) -> tuple[str, int]:
        """Return the page and its HTTP status. A file that is refused changes nothing."""
        fields, status, file_mistake, file_details = parse_qs(query), 200, "", ""
        before = Form(LabQuestion.read(query), self._catalogue, VIEWS[path])
        editor = Editor(before, self._offers)
        for button in fields.get("do", [])[:_MOST_BUTTONS]:
            editor.press(button)
        if upload is not None:
            file_name = fields.get("file", [""])[0]
            try:
                editor.open(file_name, upload)
            except WarlabError as error:
                status = 413 if len(upload) > MAX_FILE_BYTES else 400
                file_mistake, file_details = wording.file_error_for_page(error, file_name)
        form = editor.form
        spec = form.question.game.spec
        text = pages.filled(
            "lab",
            form=form,
            question=form.question,
            cards=list(cards_of(form)),
            named_game=next((game for game in self._offers.games if game.name == spec), None),
            players=form.players(MAX_SEATS),
            offers=self._offers,
            wins_menu={**settings.WINS_IN_WORDS, OTHER_WINS: "this often…"},
            most_changes=settings.MOST_CHANGES,
            path=path,
            focus=editor.focus,
            notices=editor.notices,
            undo=before.question.address(path),
            file_mistake=file_mistake,
            file_details=file_details,
        )
        return text, status

    def render_search(self, query: str) -> str:
        """Return the picker's results for the query's `words`, with its players' names in them."""
        words = parse_qs(query).get("words", [""])[0]
        players = all_named(Players(LabQuestion.read(query).players), MAX_SEATS)
        return pages.filled("matches", matches=self._search.find(words), players=players)
