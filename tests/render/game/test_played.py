"""A played game as data."""

import json

import attrs
import pytest

import warlab
from warlab.catalogue.resolve import Resolver
from warlab.render.game.played import played_game
from warlab.render.game.records import Gap, PlayedDeal, PlayedRound
from warlab.render.prose.players import Players
from warlab.runs.single import SingleGame


def single(variant, rounds=80):
    return SingleGame(Resolver().one(variant), None, 3, None, rounds)


@pytest.mark.parametrize(
    "variant",
    [
        "classic",
        "players=3+ace-low@2+slap+steal=J+honorable+underdog",
        "deck:ranks=3+replay+pickup=shuffled",
        "addition-war+strategy=random+one-pass",
        "low-wins:if-chance=30%+face-down=1:if-behind",
    ],
)
def test_the_records_are_of_the_game_that_is_played_without_them(variant):
    game = played_game(single(variant), Players())
    rounds = [record for record in game.records if isinstance(record, PlayedRound)]
    assert game.result == single(variant).play()
    assert [round.number for round in rounds] == list(range(1, game.result.rounds + 1))
    assert sum(round.steps[0].tied for round in rounds) == game.result.wars
    assert sum(isinstance(record, PlayedDeal) for record in game.records) == game.result.replays + 1
    assert (len(game.history), game.history[-1]) == (len(rounds) + 1, game.result.holdings)
    notes = [d for r in rounds for d in [*r.after, *(d for step in r.steps for d in step.notes)]]
    assert {note.rule for note in notes} <= {None, *game.rules}
    assert json.loads(json.dumps(attrs.asdict(game)))["ending"] == game.ending


def test_only_the_ends_of_a_long_game_are_kept():
    game = played_game(single("deck:ranks=1+replay", rounds=300), Players(), longest=200)
    assert Gap(51, 250) in game.records
    assert sum(isinstance(record, PlayedRound) for record in game.records) == 100


def test_a_sentence_has_suits_as_signs():
    typed = SingleGame(Resolver().one("take"), ["Ah 2c", "3d 5s"], 1, None, 1)
    assert played_game(typed, Players()).records[1].after[0].text == "Seat 2 gives 5♠ to seat 1."


def page_notes(variant, *hands):
    game = played_game(SingleGame(Resolver().one(variant), hands, 1, None, 1), Players())
    round = game.records[1]
    notes = [*(note for step in round.steps for note in step.notes), *round.after]
    return [(note.text, note.rule) for note in notes]


@pytest.mark.parametrize(
    ("variant", "hands", "note"),
    [
        ("low-wins", ["2 5", "K 5"], ("Seat 1's 2 beats seat 2's K.", "low-wins")),
        ("ace-low", ["A 5", "3 5"], ("Seat 2's 3 beats seat 1's A (worth 1).", "ace-low")),
        ("take=7", ["A", "2 3 4 5 6 7 8 9 9"], ("Seat 2 gives 7 cards to seat 1.", "take=7")),
        ("players=3", ["A", "2", "3"], ("Seats 2 and 3 are out.", None)),
    ],
)
def test_a_page_explains_a_round_in_few_words(variant, hands, note):
    assert page_notes(variant, *hands) == [note]


def test_a_value_that_changes_nothing_gets_no_note():
    assert page_notes("value=20:cards=A", "A 5", "3 5") == []


class TestTheResult:
    def test_has_each_seats_cards_after_each_round(self):
        game = warlab.play("classic", hands=["A 2", "K 3"], max_rounds=2)
        assert game.history == ((2, 2), (3, 1), (2, 2))

    def test_keeps_them_out_of_the_json(self, cli):
        assert "history" not in cli("play classic --seed 1 --max-rounds 1 --format json").json

    def test_is_built_without_them_as_before(self, cli):
        fields = cli("play classic --seed 1 --max-rounds 1 --format json").json
        del fields["variant"]
        assert warlab.GameResult(**fields).history == ()

    def test_draws_them(self):
        game = warlab.play("classic", seed=1, max_rounds=9, players=["Ada", "$Bo$"])
        [axes] = game.plot().axes
        assert list(axes.lines[1].get_ydata()) == [held[1] for held in game.history]
        assert [text.get_text() for text in axes.get_legend().get_texts()][:2] == ["Ada", "$Bo$"]
