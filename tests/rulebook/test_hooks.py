"""Each hook, used by a rule that is not built in."""

import pytest

import warlab
from support.agreeing import assert_engines_agree, reference_games, rulebook
from support.deals import hands_after, hook, played
from support.running import plugin, write
from warlab import ACE, JOKER, WAR, Card, Limit, Move, Suit, hookimpl, limits
from warlab.game.hook import Stage
from warlab.hookspecs import HOOKS
from warlab.testing import play

# For each hook: a variant, and an answer that must change its games.
GAME_CHANGERS = {
    "deck": ("classic", lambda: [Card(rank) for rank in range(2, 12)] * 2),
    "extra_cards": ("classic", lambda: [Card(5), Card(6)]),
    "remove_card": ("classic", lambda card: card.rank == 5),
    "deck_copies": ("classic", lambda: 2),
    "lower_tie": ("players=3", lambda: True),
    "seats": ("classic", lambda: 3),
    "deal": ("classic", lambda: warlab.Deal(sizes=[5, 40])),
    "face_up": ("classic", lambda: 2),
    "open_cards": ("strategy=highest", lambda: 2),
    "choose": ("strategy=highest", lambda cards: cards[-1]),
    "value": ("classic", lambda card: card.rank // 2),
    "score": ("face-up=2", lambda cards: cards[0].value),
    "takes_battle": ("classic", lambda depth: 1 if depth else None),
    "strength": ("classic", lambda card: -card.value),
    "battle": ("classic", lambda card: WAR if card.rank == 7 else None),
    "face_down": ("classic", lambda: 1),
    "joins_war": ("players=3", lambda: True),
    "claims_pot": ("classic", lambda card: card.rank == 7),
    "out_of_cards": ("classic", lambda: warlab.Draw()),
    "pickup_key": ("pickup=seat-order", lambda card: card.value),
    "winnings": ("classic", lambda: warlab.UnderHand()),
    "leaves_game": ("classic", lambda card: card.rank == 7),
    "limits": ("classic", lambda: Limit(rounds=9)),
    "after_round": ("classic", lambda: Move(from_seat=1, to_seat=2)),
}


def same_games(one, other):
    return (reference_games(rulebook(one)) == reference_games(rulebook(other))).all()


@pytest.mark.parametrize("name", [n for n, h in HOOKS.items() if h.stage is not Stage.CATALOGUE])
def test_every_hook_of_a_game_can_change_it(name):
    stem = name.removeprefix("warlab_")
    rest, answer = GAME_CHANGERS[stem]
    assert not same_games([rest, hook(stem, answer)], rest)
    assert same_games([rest, hook(stem, lambda: None)], rest)
    assert_engines_agree(rulebook([rest, hook(stem, answer)]), games=5)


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


def test_warlab_face_up():
    two_in_a_war = ["face-down=0", hook("face_up", lambda depth: 2 if depth else 1)]
    assert hands_after(two_in_a_war, "5 A 2 3 / 5 9 8 4") == "3 / 4 5 A 2 5 9 8"


def test_warlab_score():
    first_less_seat = hook("score", lambda cards, seat: cards[0].value - 2 * seat)
    assert played(["face-up=2", first_less_seat], "5 2 / 6 A").winner == 1


def test_warlab_open_cards():
    as_many_as_its_number = ["strategy=highest", hook("open_cards", lambda seat: seat)]
    assert hands_after(as_many_as_its_number, "5 A / 2 6 K") == "A / 2 K 5 6"


def test_warlab_choose():
    asked = []

    @hookimpl
    def warlab_choose(cards, seat, face_up, depth):
        asked.append((seat, " ".join(map(str, cards)), face_up, depth))
        return cards[1]

    rules = ["face-down=1", hook("open_cards", lambda: 2), warlab_choose]
    assert hands_after(rules, "A 5 2 / 3 5 4 K 6") == "5 2 A 5 4 K / 3 6"
    assert asked == [
        (1, "A 5", True, 0),
        (2, "3 5", True, 0),
        (1, "A 2", False, 1),
        (2, "3 4", False, 1),
        (2, "3 K", True, 1),
    ]


def test_warlab_takes_battle():
    asked = []

    @hookimpl
    def warlab_takes_battle(plays, depth):
        asked.append({seat: [card.rank for card in cards] for seat, cards in plays.items()})
        return 3 if depth else WAR

    rules = ["players=3+face-up=2+face-down=0", warlab_takes_battle]
    assert played(rules, "9 8 7 7 / 2 3 6 6 / 4 5 2 2").winner == 3
    assert asked == [{1: [9, 8], 2: [2, 3], 3: [4, 5]}, {1: [7, 7], 2: [6, 6], 3: [2, 2]}]


class TestLaterArguments:
    @pytest.mark.parametrize(
        ("name", "answer", "built_in"),
        [
            ("value", lambda card, seat: 1 if (card.rank, seat) == (ACE, 2) else None, "ace-low@2"),
            ("strength", lambda card, seat: -card.value if seat == 1 else None, "low-wins@1"),
            ("face_down", lambda seat: 1 if seat == 1 else None, "face-down=1@1"),
            (
                "winnings",
                lambda seat: warlab.UnderHand() if seat == 2 else None,
                "pickup=seat-order@2",
            ),
        ],
    )
    def test_seat_says_whose_question_it_is(self, name, answer, built_in):
        assert same_games(hook(name, answer), built_in)
        assert not same_games(built_in, "classic")

    def test_depth_says_when_a_card_of_the_pot_was_laid(self):
        last_step_first = ["face-down=1", hook("pickup_key", lambda depth: -depth)]
        assert hands_after(last_step_first, "5 2 A / 5 3 K") == "2 A 3 K 5 5 / -"

    def test_a_live_stake_that_does_not_name_seat_is_drawn_once_for_all(self):
        def winners(stake):
            """Seat 2 wins only if it lays one card down and seat 1 none."""
            rules = ["round-limit=1", hook("face_down", stake)]
            return {played(rules, "5 4 A / 5 3 K", seed=seed).winner for seed in range(30)}

        assert winners(lambda game: game.rng.randint(0, 1)) == {1}
        assert winners(lambda seat, game: game.rng.randint(0, 1)) == {1, 2}

    def test_a_hook_that_gives_seat_a_default_is_told_the_real_seat(self):
        # Seat 1 lays one card face down, and seat 2 two.
        own = hook("face_down", lambda seat=0: seat)
        assert hands_after(own, "5 2 A 7 / 5 A A K 8") == "7 5 2 A 5 A A K / 8"


class TestMoves:
    def moving(self, **move):
        return hook("after_round", lambda: Move(from_seat=1, **move))

    def test_named_cards_come_from_anywhere_and_land_in_the_order_named(self):
        rule = self.moving(to_seat=2, cards=[Card(2), Card(8)])
        assert hands_after(rule, "A 7 8 9 / 2 3") == "7 9 A / 3 2 8"
        assert played(rule, "A 7 8 9 / 2 3").hands == ("7 9 A", "3 2 8")
        assert played(["one-pass", rule], "A 7 8 9 / 2 3").holdings == (3, 3)

    def test_the_very_card_is_taken_before_an_equal_one(self):
        rule = hook(
            "after_round", lambda game: Move(from_seat=1, to_seat=2, cards=[game.face_up(1)])
        )
        assert hands_after(rule, "A A 9 / 2 3") == "A 9 2 / 3 A"

    def test_a_card_that_the_seat_has_not_got_is_an_error(self):
        with pytest.raises(warlab.InputError, match="Seat 1 has not got"):
            played(self.moving(to_seat=2, cards=[Card(3)]), "A 7 / 2 3")

    def test_cards_can_leave_the_game(self):
        assert hands_after(self.moving(to_seat=None, count=2), "A 7 8 9 / 2 3") == "9 A 2 / 3"
        assert hands_after(self.moving(to_seat=None, cards=[Card(2)]), "A 7 / 2 3") == "7 A / 3"
        assert played(self.moving(to_seat=None, count=9), "A / 2").outcome == "draw"

    def test_play_shows_cards_that_leave(self, cli):
        plugin("burn.py", "after_round()", "return Move(from_seat=1, to_seat=None)")
        assert "Seat 1 puts 7 out of the game." in cli("play burn.py --hand", "A 7 / 2").out

    def test_each_rules_moves_are_made_before_the_next_is_asked(self):
        counter = hook("after_round", lambda game: game.count("held", game.holds(1)))
        assert played([self.moving(to_seat=2), counter], "A 7 / 2").counts == {"held": 2}
        assert played([counter, self.moving(to_seat=2)], "A 7 / 2").counts == {"held": 3}


def test_a_limit_on_the_seats_that_are_out():
    rules = ["players=4", hook("limits", lambda: Limit(seats_out=2))]
    result = played(rules, "2 / 3 3 / A A A / K K K", rounds=9)
    assert (result.winner, result.rounds, result.holdings) == (3, 2, (0, 0, 8, 1))


def test_an_answer_may_subclass_a_record():
    class Surrender(warlab.Lose):
        pass

    rules = ["last-card-up", hook("out_of_cards", lambda: Surrender())]
    assert played(rules, "5 A / 5 2 2 2 3").winner == 2
    assert same_games(rules, "classic")
    assert_engines_agree(rulebook(rules))


class TestTheView:
    def seen(self, look, deal, rounds=1, rest="classic"):
        found = []
        played([rest, hook("after_round", lambda game: found.append(look(game)))], deal, rounds)
        return found

    def test_peek_has_the_top_of_the_hand_and_none_of_the_won_pile(self):
        def look(game):
            return [[card.rank for card in game.peek(1, count)] for count in (0, 1, 9)]

        assert self.seen(look, "A 7 8 / 2 3") == [[[], [7], [7, 8]]]
        with pytest.raises(warlab.RuleError, match="peek needs a whole number"):
            self.seen(lambda game: game.peek(1, -1), "A / 2")

    def test_previous_winner_is_none_at_first_and_after_a_pot_that_nobody_won(self):
        deal = "A 2 2 K / 3 9 / 4 9 / 5 6 7 8 8"
        seen = self.seen(lambda game: (game.previous_winner, game.winner), deal, 4, "players=4")
        assert seen == [(None, 1), (1, None), (None, 4), (4, 1)]

    @pytest.mark.parametrize(
        ("name", "winner", "cards_in_pot", "held_by_seat_1"),
        [
            ("limits", None, 0, 3),
            ("winnings", None, 0, 3),
            ("face_up", None, 0, 3),
            ("takes_battle", None, 2, 2),
            ("battle", None, 2, 2),
            ("face_down", None, 2, 2),
            ("leaves_game", None, 4, 1),
            ("claims_pot", None, 4, 1),
            ("pickup_key", 1, 4, 1),
            ("after_round", 1, 4, 5),
        ],
    )
    @pytest.mark.filterwarnings("ignore:.*reads game.winner")
    def test_what_a_hook_first_sees(self, name, winner, cards_in_pot, held_by_seat_1):
        seen = []
        rule = hook(name, lambda game: seen.append((game.winner, len(game.pot), game.holds(1))))
        played(["face-down=0", rule], "5 A 2 / 5 K 3")
        assert seen[0] == (winner, cards_in_pot, held_by_seat_1)

    @pytest.mark.parametrize("p", [0, 0.3, 1])
    def test_chance_plays_the_games_of_random(self, p):
        chance = hook("face_down", lambda game: int(game.rng.chance(p)))
        assert same_games(chance, hook("face_down", lambda game: int(game.rng.random() < p)))
        assert same_games(chance, "face-down=0") == (p == 0)
        assert same_games(chance, "face-down=1") == (p == 1)
        assert_engines_agree(rulebook(chance))

    def test_reading_the_winner_too_early_gets_a_warning(self, cli):
        plugin(
            "early.py", "winnings(game)", "return UnderHand() if game.winner == 1 else WonPile()"
        )
        for command in ("compare early.py --games 20", "play early.py"):
            warning = " ".join(cli(f"{command} --seed 1").err.split())
            assert "reads game.winner in warlab_winnings, where it is always None" in warning
            assert "Name the argument `seat`" in warning


class TestCounts:
    def test_add_up_over_a_game(self):
        @hookimpl
        def warlab_after_round(game):
            game.count("pots")
            game.count("seat 1's pots", game.winner == 1)
            game.count("balance", 5 if game.winner == 1 else -7)

        counts = played(warlab_after_round, "A 2 K / 3 4 5", rounds=3).counts
        assert counts == {"pots": 3, "seat 1's pots": 2, "balance": 3}

    def test_agree_with_a_built_in_measure_and_are_not_idle(self):
        rule = hook("after_round", lambda game: game.count("ties", game.depth > 0))
        [result] = warlab.compare(rule, games=300, seed=1, jobs=1).variants
        assert (result.engine, result.counts["ties"]) == ("fast", result.wars)

    @pytest.mark.parametrize(
        ("name", "amount", "words"),
        [
            ("", 1, "1 to 60 characters"),
            ("x" * (limits.MAX_NAME_LENGTH + 1), 1, "1 to 60 characters"),
            (7, 1, "1 to 60 characters"),
            ("x", 0.5, "a whole number"),
            ("x", limits.MAX_COUNT_AMOUNT + 1, "within ±1,000,000"),
        ],
    )
    def test_need_a_name_and_a_whole_amount(self, name, amount, words):
        with pytest.raises(warlab.RuleError, match=words):
            played(hook("after_round", lambda game: game.count(name, amount)), "A / 2")

    def test_have_a_limited_number_of_names(self):
        rule = [
            "pickup=winner-first",
            hook("after_round", lambda game: game.count(f"{game.rounds}")),
        ]
        most = limits.MAX_COUNT_NAMES
        assert len(played(rule, "1 3 5 / 2 4", rounds=most).counts) == most
        with pytest.raises(warlab.InputError, match="one name too many"):
            played(rule, "1 3 5 / 2 4", rounds=most + 1)

    def test_are_kept_only_after_a_round(self):
        with pytest.raises(warlab.RuleError, match="only in warlab_after_round"):
            played(hook("battle", lambda game: game.count("battles")), "A / 2")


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
        assert not book.is_all_tables
        twin = f"{rest}+{built_in}"
        assert (reference_games(book) == reference_games(rulebook(twin))).all()

    @pytest.mark.parametrize("variant", ["classic", "replay", "one-pass", "players=3"])
    def test_after_round_is_asked_exactly_once_a_round(self, variant):
        seen = []
        rules = [variant, hook("after_round", lambda game: seen.append(game.rounds))]
        with pytest.warns(warlab.RuleWarning, match="never answered"):
            result = warlab.compare(rules, games=10, seed=1, jobs=1)[0]
        assert result.engine == "fast"
        lengths = [warlab.play(variant, seed=1, game=n).rounds for n in range(1, 11)]
        assert seen[: sum(lengths)] == [n for rounds in lengths for n in range(1, rounds + 1)]

    @pytest.mark.filterwarnings("ignore:.*reads game.winner")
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
        with pytest.warns(warlab.RuleWarning, match="never answered"):
            warlab.compare(rules, games=1, seed=4, max_rounds=200, jobs=1)
        in_a_run, seen[:] = seen.copy(), []
        play(rules, seed=4, rounds=200)
        assert len(seen) > 20
        assert seen == in_a_run[-len(seen) :]

    @pytest.mark.parametrize(
        ("look", "outcome"),
        [
            (lambda game: game.holds(1), "cycle"),
            (lambda game: game.rounds, "cutoff"),
            (lambda game: game.rng.chance(0.5), "cutoff"),
        ],
    )
    def test_prove_a_cycle_unless_they_draw_or_read_a_counter(self, look, outcome):
        idle = hook("battle", lambda game: WAR if look(game) < 0 else None)
        assert play(["pickup=winner-first", idle], "1 3 5", "2 4", rounds=100).outcome == outcome

    def test_have_chance_and_memory_that_do_not_depend_on_jobs(self):
        @hookimpl
        def warlab_face_down(game):
            game.scratch["wars"] = game.scratch.get("wars", 0) + 1
            return game.rng.randint(0, game.scratch["wars"])

        one, two = (warlab.compare(warlab_face_down, games=300, seed=1, jobs=n) for n in (1, 2))
        assert one.to_dict() == two.to_dict()
        assert one[0].engine == "fast"

    def test_cannot_change_the_view(self):
        with pytest.raises(warlab.RuleError, match="AttributeError"):
            play(hook("after_round", lambda game: setattr(game, "rounds", 0)), "A", "2")

    def test_cannot_revive_a_seat_that_lost_by_a_shortage(self):
        gift = hook("after_round", lambda game: warlab.Move(from_seat=2, to_seat=1))
        assert play(gift, "5", "5 2").holdings == (0, 3)

    def test_a_table_too_large_is_learnt_in_play(self):
        wide = hook("battle", lambda card, other, depth: WAR if card.rank == depth + 1 else None)
        book = rulebook(["deck:ranks=200:suits=1", wide])
        assert "warlab_battle" not in book.tables
        assert book.outside.reason is None
        assert_engines_agree(book, games=5)
