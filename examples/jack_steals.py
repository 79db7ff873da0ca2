"""A seat that wins a pot with a jack steals one more card from each other seat."""

from warlab import JACK, Move, hookimpl


@hookimpl
def warlab_after_round(game):
    if game.winner and game.face_up(game.winner).rank == JACK:
        return [Move(from_seat=s, to_seat=game.winner) for s in game.seats if s != game.winner]
    return None
