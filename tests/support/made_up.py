"""Made-up live rules: each hook does some random reads, draws and writes, and answers by them."""

import copy
import dataclasses
import types
import typing

import attrs
from hypothesis import strategies as st

import warlab
from warlab import POT, WAR, Move, highest, hookimpl, lowest
from warlab.game.view import PILES
from warlab.hookspecs import HOOKS


def rank(card):
    return card.rank if card else 0


def remember(game, key, value):
    before = game.scratch.get(key)
    game.scratch[key] = value
    return before


def keep_a_list(game, n):
    recent = game.scratch.setdefault("recent", [])
    recent[:] = [*recent[-1:], n % 3]
    return sum(recent)


def keep_a_set(game, n):
    game.scratch.setdefault("seen", set()).add(n % 4)
    return len(game.scratch["seen"])


MODES = ("calm", 0), warlab.Card(5), ["wild"]
# More than the trees have room for.
SETS = [warlab.CardSet.read(text) for text in ("red", "2h/3", *map(str, range(1, 15)))]


class Run(typing.NamedTuple):
    length: int


@dataclasses.dataclass
class Notes:
    seen: object
    again: object


def keep_an_object(game, n):
    old = game.scratch.get("notes", Notes(Run(0), None))
    run = Run(n % 2)
    game.scratch["notes"] = Notes(run, pick([run, Run(n % 2)], n // 2))
    return old.seen.length + 2 * (old.seen is old.again)


def shuffled(game):
    items = [1, 2, 3]
    game.rng.shuffle(items)
    return items[0]


def seat(game, n):
    return n % len(game.seats) + 1


def shown(game):
    return [laid.card for laid in game.pot[-3:]]


def place_of_best(best, cards):
    return [card is best(cards) for card in cards].index(True) if cards else 0


def cards_in(given):
    for value in given.values():
        for item in [*value.values()] if isinstance(value, dict) else [value]:
            for card in item if isinstance(item, tuple) else [item]:
                if isinstance(card, warlab.Card):
                    yield card


# Each takes the game, the hook's arguments and the number so far, and gives a whole number.
STEPS = {
    "holds": lambda game, given, n: game.holds(seat(game, n)),
    "at least": lambda game, given, n: game.holds_at_least(seat(game, n), n % 9),
    "winner": lambda game, given, n: (game.winner or 0) + 3 * (game.previous_winner or 0),
    "depth": lambda game, given, n: game.depth,
    "counter": lambda game, given, n: (game.rounds, game.wars, game.battles, game.replays)[n % 4],
    "reached": lambda game, given, n: game.rounds_at_least(n % 7),
    "every": lambda game, given, n: game.rounds_divisible_by(1 + n % 4),
    "in a set": lambda game, given, n: sum(c in pick(SETS, n) for c in cards_in(given)),
    "face in a set": lambda game, given, n: game.face_up(seat(game, n)) in pick(SETS, n // 2),
    "highest": lambda game, given, n: place_of_best(highest, [*cards_in(given), *shown(game)]),
    "lowest": lambda game, given, n: place_of_best(lowest, game.peek(seat(game, n), 5)),
    "on top": lambda game, given, n: sum(a is b for a in shown(game) for b in game.peek(1, 3)),
    "laid": lambda game, given, n: game.cards_laid + game.wars_won(seat(game, n)),
    "face up": lambda game, given, n: rank(game.face_up(seat(game, n))),
    "peek": lambda game, given, n: sum(map(rank, game.peek(seat(game, n), n % 3))),
    "hand": lambda game, given, n: sum(map(rank, game.hand(seat(game, n))[::2])),
    "won pile": lambda game, given, n: sum(map(rank, game.won_pile(seat(game, n))[::2])),
    "score pile": lambda game, given, n: sum(map(rank, game.score_pile(seat(game, n))[::2])),
    "discards": lambda game, given, n: sum(map(rank, game.discard_pile(seat(game, n))[::2])),
    "size": lambda game, given, n: game.size(seat(game, n), pick(PILES, n // 3)),
    "carried": lambda game, given, n: sum(x.card is game.face_up(1) for x in game.carried[:2]),
    "pot size": lambda game, given, n: len(game.pot) + 5 * len(game.carried),
    "pot": lambda game, given, n: sum(x.seat * x.position + x.depth + x.face_up for x in game.pot),
    "pot cards": lambda game, given, n: sum(x.card.rank for x in game.pot[-2:] + game.carried[:1]),
    "ranks": lambda game, given, n: sum(card.rank for card in cards_in(given)),
    "values": lambda game, given, n: sum(int(card.value) for card in cards_in(given)),
    "suits": lambda game, given, n: sum(len(card.suit or "") for card in cards_in(given)),
    "equal": lambda game, given, n: len(set(cards_in(given))),
    "same": lambda game, given, n: sum(c is game.face_up(seat(game, n)) for c in cards_in(given)),
    "among": lambda game, given, n: game.face_up(1) in game.peek(seat(game, n), 4),
    "numbers": lambda game, given, n: sum(x for x in given.values() if isinstance(x, int)),
    "chance": lambda game, given, n: game.rng.chance(0.3),
    "randint": lambda game, given, n: game.rng.randint(-1, n % 4),
    "random": lambda game, given, n: int(5 * game.rng.random()),
    "shuffle": lambda game, given, n: shuffled(game),
    "scratch": lambda game, given, n: remember(game, "n", n % 3) or 0,
    "types": lambda game, given, n: len(str(remember(game, "t", (1, True, 1.0)[n % 3]))),
    "kept card": lambda game, given, n: remember(game, "card", game.face_up(1)) is game.face_up(2),
    "growing": lambda game, given, n: remember(game, "all", game.scratch.get("all", 0) + 1) or 0,
    "constant": lambda game, given, n: remember(game, "mode", pick(MODES, n)) is MODES[n % 2],
    "object": lambda game, given, n: keep_an_object(game, n),
    "copy": lambda game, given, n: rank(copy.deepcopy(game.face_up(1))),
    "chosen": lambda game, given, n: sum(c in game.peek(seat(game, n), 2) for c in cards_in(given)),
    "list": lambda game, given, n: keep_a_list(game, n),
    "set": lambda game, given, n: keep_a_set(game, n),
}


def out_of_cards(game, given, n):
    actions = [warlab.Lose(), warlab.Stand(), warlab.Stand(), warlab.Draw(), warlab.Redeal()]
    actions += [warlab.Redeal(same=True), warlab.Borrow(), warlab.Borrow(), None]
    lays = [warlab.Lay(face_down=k, others_match=n % 3 == 0) for k in range(given["cards_left"])]
    return pick(actions + lays, n)


def any_move(game, n):
    giver = pick([POT, None, game.winner or POT, seat(game, n), POT if game.carried else None], n)
    taker = pick([seat(game, n // 5), seat(game, n // 11), None if giver else 1], n)
    where = pick(["top", "under", *[None] * (giver != taker)], n // 3) if taker else None
    what = pick(
        [
            lambda: {"count": pick([1, 2, 1, 0, "all"], n // 7)},
            lambda: {"count": 1},
            lambda: {"cards": [x.card for x in game.pot[::-2]]},
            lambda: {"cards": [x.card for x in game.carried[1:3]]},
            lambda: {"cards": [game.face_up(seat(game, n // 2)) or warlab.Card(3, "clubs")]},
            lambda: {"cards": game.discard_pile(seat(game, n // 2))[-2:]},
            lambda: {"cards": [warlab.Card(2 + n % 3, "spades")]},
        ],
        n,
    )
    return Move(from_seat=giver, to_seat=taker, where=where, missing_ok=True, **what())


def after_round(game, given, n):
    game.count("total", n % 5 - 1)
    giver, taker = seat(game, n), seat(game, n + 1)
    if n % 13 == 0:
        return Move(
            from_seat=giver, to_seat=pick([taker, None], n), cards=game.peek(giver, 2)[::-1]
        )
    if n % 13 == 1 and game.winner:
        mine = [x.card for x in game.pot if x.seat == game.winner and x.position == 1]
        mine = [
            card for card in mine if card in game.hand(game.winner) + game.won_pile(game.winner)
        ]
        return Move(from_seat=game.winner, to_seat=seat(game, game.winner), cards=mine)
    if n % 13 == 2:
        return [Move(from_seat=giver, to_seat=taker, count=c) for c in (n % 3, 1)]
    if n % 13 in (3, 4, 5, 6) or game.carried:
        return [any_move(game, n // 13), any_move(game, n * 7 + 1)][: 1 + n % 2]
    return {3: warlab.Win(seat=taker), 4: warlab.Draw()}.get(n % 211)


def battle(game, given, n):
    if given["seat"] > given["other_seat"]:
        return None
    return pick([None, None, None, None, given["card"], given["other"], WAR], n)


def pick(options, n):
    return options[n % len(options)]


LIMITS = [warlab.Limit(rounds=40), warlab.Limit(wars_won=4), warlab.Limit(seats_out=1)]
LIMITS += [warlab.Limit(total_rounds=50)]
ANSWERS = {
    "face_up": lambda game, given, n: pick([None, 1, 2, 3], n),
    "open_cards": lambda game, given, n: pick([None, 1, 2, 4], n),
    "choose": lambda game, given, n: pick([None, *given["cards"]], n),
    "value": lambda game, given, n: pick([None, None, 12, 13.5, 14], n),
    "score": lambda game, given, n: pick([None, 20, 25.5, 26], n),
    "takes_battle": lambda game, given, n: pick([*[None] * 7, WAR, *given["plays"]], n),
    "strength": lambda game, given, n: pick([None, None, 12, 14], n),
    "battle": battle,
    "face_down": lambda game, given, n: pick([None, 0, 1, 2], n),
    "joins_war": lambda game, given, n: pick([None, True, True, True, False], n),
    "lower_tie": lambda game, given, n: pick([None, True, True, False], n),
    "claims_pot": lambda game, given, n: pick([None, False, False, True], n),
    "out_of_cards": out_of_cards,
    "pickup_key": lambda game, given, n: (n % 3, pick("ab", n // 3)),
    "winnings": lambda game, given, n: pick([None, warlab.UnderHand(), warlab.WonPile()], n),
    "leaves_game": lambda game, given, n: pick([*[None] * 8, True], n),
    "limits": lambda game, given, n: pick([*[None] * 8, *LIMITS], n),
    "after_round": after_round,
}
_NEEDED = {"choose": "cards", "takes_battle": "plays", "out_of_cards": "cards_left"}


@attrs.frozen
class Script:
    hook: str
    steps: tuple
    salt: int
    names_all: bool

    def run(self, game, given):
        n = self.salt
        for step in self.steps:
            n = (n * 31 + STEPS[step](game, given, n)) * 7919 % 10007
        return ANSWERS[self.hook](game, given, n)

    def function(self, runner=None):
        names = [name for name in HOOKS[f"warlab_{self.hook}"].arguments if name != "game"]
        if not self.names_all and self.hook != "battle":
            names = [name for name in names if name == _NEEDED.get(self.hook)]
        given = ", ".join(f"{name}={name}" for name in names)
        source = f"lambda {', '.join([*names, 'game'])}: script.run(game, dict({given}))"
        return hookimpl(eval(source, {"script": runner or self, "__name__": __name__}))


def as_rule(scripts):
    hooks = {f"warlab_{script.hook}": staticmethod(script.function()) for script in scripts}
    return type("MadeUp", (), hooks)()


def as_logging_rule(scripts, log):
    """The same rule, but its hooks note each call and its arguments in a list."""

    def logged(script):
        def run(game, given):
            log.append((script.hook, game.rounds, repr(given)))
            return script.run(game, given)

        return script.function(types.SimpleNamespace(run=run))

    hooks = {f"warlab_{script.hook}": staticmethod(logged(script)) for script in scripts}
    return type("Logging", (), hooks)()


def scripts(hooks=tuple(ANSWERS), steps=tuple(STEPS)):
    """The hooks of one rule."""
    some_steps = st.lists(st.sampled_from(steps), max_size=4).map(tuple)
    one = st.builds(Script, st.sampled_from(hooks), some_steps, st.integers(0, 999), st.booleans())
    return st.lists(one, min_size=1, max_size=4, unique_by=lambda script: script.hook)
