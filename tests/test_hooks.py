"""Each hook, used by a rule that is not built in. The docs test looks for these names."""

import pytest
from agreeing import assert_engines_agree, reference_games, rulebook
from conftest import ROOT, write

import warlab
from warlab import ACE, JOKER, WAR, Card, Suit, hookimpl
from warlab.testing import check, play


def hook(name, function):
    function.__name__ = f"warlab_{name}"
    return hookimpl(function)


def test_warlab_rules(cli):
    source = """
        from warlab import hookimpl

        class Offered:
            @hookimpl
            def warlab_face_down(self):
                return 0

        class Withheld(Offered):
            pass

        @hookimpl
        def warlab_rules():
            return [Offered]
    """
    out = cli("list --plugin", write("mine.py", source)).out
    assert "offered" in out
    assert "withheld" not in out


def test_warlab_variant_dirs(cli):
    write("games/family.yaml", "rules: [jokers]")
    write(
        "mine.py",
        "from warlab import hookimpl\n@hookimpl\ndef warlab_variant_dirs(): return ['games']",
    )
    ran = cli("show family --plugin mine.py --format json")
    assert (ran.json["cards"], ran.err) == (54, "")


def test_warlab_deck():
    assert warlab.play(hook("deck", lambda: [Card(3), Card(7)]), seed=1).rounds == 1


def test_warlab_extra_cards():
    extra = hook("extra_cards", lambda: (Card(JOKER) for _ in range(3)))
    assert len(rulebook(["jokers", extra]).setup.cards) == 57


def test_warlab_remove_card():
    no_hearts = hook("remove_card", lambda card: card.suit == "hearts")
    no_aces = hook("remove_card", lambda card: card.rank == ACE)
    assert len(rulebook([no_hearts, no_aces]).setup.cards) == 36


def test_warlab_seats():
    assert play(hook("seats", lambda: 3), "2", "3", "4").winner == 3


def test_warlab_deal():
    ace = warlab.Deal(promised={2: [Card(ACE, Suit.CLUBS)]}, sizes=[1, 1])
    rule = hook("deal", lambda deck, seats: ace)
    assert warlab.compare(["deck:suits=4", rule], games=200, seed=1)[0].outcomes.wins[0] == 0


def test_warlab_value():
    tens = hook("value", lambda card: min(card.rank, 10))
    assert play([tens, "face-down=0"], "K 2", "10 3").winner == 2


def test_warlab_strength():
    assert play(hook("strength", lambda card: card.value % 2), "3", "A").winner == 1


def test_warlab_battle():
    home = hook("battle", lambda card, other, seat: card if card == other and seat == 2 else None)
    assert play(home, "5", "5").winner == 2
    assert play(hook("battle", lambda depth: WAR if depth == 0 else None), "A", "2").wars == 1


def test_warlab_face_down():
    assert play(hook("face_down", lambda depth: depth), "5 2 9 2 2 A", "5 2 9 2 2 K").winner == 1


def test_warlab_joins_war():
    outsider = hook("joins_war", lambda is_leader: not is_leader)
    assert play(["players=3", outsider], "9", "9", "2").winner == 3


def test_warlab_claims_pot():
    assert (
        play(
            hook("claims_pot", lambda card, face_up: face_up and card.rank == 2),
            "5 9 9 9 2",
            "5 9 9 9 A",
        ).winner
        == 1
    )


def test_warlab_out_of_cards():
    """A shortage rule that no built-in has: a short seat turns up one card, and keeps the rest."""

    @hookimpl
    def warlab_out_of_cards(cards_left, depth):
        return warlab.Lay(face_down=0) if cards_left and depth == 1 else warlab.Draw()

    assert play(warlab_out_of_cards, "5 A 2", "5 3 3 3 K 4", rounds=1).hands == (
        "2 5 5 A 3 3 3 K",
        "4",
    )
    assert_engines_agree(rulebook(warlab_out_of_cards))


def test_a_cycle_is_proven_even_if_it_often_carries_a_pot():
    stand = ["pickup=seat-order", hook("out_of_cards", lambda: warlab.Stand())]
    assert play(stand, "2 4 2", "3 2 2", rounds=100).period == 6
    assert_engines_agree(rulebook([*stand, "deck:ranks=3:suits=2"]), games=200)


def test_warlab_pickup_key(cli):
    ups_first = hook("pickup_key", lambda face_up: not face_up)
    assert play([ups_first, "face-down=1"], "5s 2s As", "5h 3h Kh").hands[0] == "5s As 5h Kh 2s 3h"
    assert "goes under the hand" in str(warlab.compare(ups_first, games=10, max_rounds=999))


def test_warlab_winnings():
    assert play(hook("winnings", lambda: warlab.ScorePile()), "A", "2 K K").rounds == 1


def test_warlab_leaves_game():
    assert (
        play(hook("leaves_game", lambda beaten_by: beaten_by.rank == ACE), "A", "2").hands[0] == "A"
    )


def test_warlab_limits():
    limits = hook("limits", lambda: [warlab.Limit(rounds=5), warlab.Limit(rounds=1)])
    assert play([limits, "round-limit=2"], "A 2 2", "3 K K").rounds == 1


def test_warlab_after_round():
    seen = []

    @hookimpl
    def warlab_after_round(game):
        seen.append(
            (game.rounds, game.winner, game.holds(1), [str(laid.card) for laid in game.pot])
        )
        return warlab.Win(seat=2) if game.rounds == 2 else None

    assert play(warlab_after_round, "A K 9", "2 3 4").winner == 2
    assert seen == [(1, 1, 4, ["A", "2"]), (2, 1, 5, ["K", "3"])]


class TestLiveHooks:
    @pytest.mark.parametrize(
        ("name", "live", "built_in"),
        [
            ("value", lambda card, game: 1 if card.rank == ACE else None, "ace-low"),
            ("strength", lambda card, game: -card.value, "low-wins"),
            ("face_down", lambda game: 1, "face-down=1"),
            ("out_of_cards", lambda game: warlab.Redeal(), "replay"),
            ("pickup_key", lambda game: warlab.SHUFFLED, "pickup=shuffled"),
            ("winnings", lambda game: warlab.ScorePile(), "one-pass"),
            ("limits", lambda game: warlab.Limit(wars_won=3), "first-to-wars=3"),
        ],
    )
    @pytest.mark.parametrize(
        "rest", ["classic", "honorable", "round-limit=40+first-to-wars=4", "players=3"]
    )
    def test_play_the_games_of_their_pure_twins(self, name, live, built_in, rest):
        book = rulebook([rest, hook(name, live)])
        assert not book.is_tabled
        twin = f"{rest}+{built_in}"
        assert (reference_games(book) == reference_games(rulebook(twin))).all()

    @pytest.mark.parametrize("variant", ["classic", "replay", "one-pass", "players=3"])
    def test_after_round_is_asked_exactly_once_a_round(self, variant):
        seen = []
        games = reference_games(
            rulebook([variant, hook("after_round", lambda game: seen.append(game.rounds))])
        )
        assert seen == [n for rounds in games[1] for n in range(1, rounds + 1)]

    def test_see_the_same_game_in_a_run_as_in_play(self):
        seen = []

        def look(game):
            piles = [(game.hand(s), game.won_pile(s), game.wars_won(s)) for s in game.seats]
            seen.append(
                (
                    game.rounds,
                    game.wars,
                    game.battles,
                    game.cards_laid,
                    game.depth,
                    game.winner,
                    game.pot,
                    piles,
                )
            )

        rules = [
            hook("battle", lambda game: look(game)),
            hook("after_round", lambda game: look(game)),
        ]
        reference_games(rulebook(rules), games=1, seed=4, max_rounds=200)
        in_a_run, seen[:] = seen.copy(), []
        play(rules, seed=4, rounds=200)
        assert seen == in_a_run

    def test_never_claim_a_cycle(self):
        rules = ["pickup=winner-first", hook("battle", lambda game: None)]
        assert play(rules, "1 3 5", "2 4", rounds=100).outcome == "cutoff"

    def test_have_chance_and_memory_that_do_not_depend_on_jobs(self):
        @hookimpl
        def warlab_face_down(game):
            game.scratch["wars"] = game.scratch.get("wars", 0) + 1
            return game.rng.randint(0, game.scratch["wars"])

        one, two = (warlab.compare(warlab_face_down, games=300, seed=1, jobs=n) for n in (1, 2))
        assert one.to_dict() == two.to_dict()
        assert one[0].engine == "reference"

    def test_cannot_change_the_view(self):
        with pytest.raises(warlab.RuleError, match="AttributeError"):
            play(hook("after_round", lambda game: setattr(game, "rounds", 0)), "A", "2")

    def test_cannot_revive_a_seat_that_lost_by_a_shortage(self):
        gift = hook("after_round", lambda game: warlab.Move(from_seat=2, to_seat=1))
        assert play(gift, "5", "5 2").holdings == (0, 3)

    def test_a_table_too_large_is_asked_live(self, cli):
        wide = hook("battle", lambda card, other, depth: WAR if depth > 900 else None)
        book = rulebook(["deck:ranks=200:suits=1", wide])
        assert "would hold 7,960,000 answers" in next(iter(book.slow.values()))


@pytest.mark.parametrize(
    ("name", "hands", "holdings"),
    [
        ("red_breaks_ties", ("5s", "5d"), (0, 2)),
        ("rising_stakes", ("5 2 9 2 2 2 A", "5 2 9 2 2 2 K"), (14, 0)),
        ("jack_steals", ("J 2", "3 A K"), (4, 1)),
    ],
)
def test_the_example_plugins(name, hands, holdings):
    path = ROOT / "examples" / f"{name}.py"
    assert play(path, *hands, rounds=1).holdings == holdings
    check(path, games=20)
