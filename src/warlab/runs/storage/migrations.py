"""Upgrading a saved run's JSON from each earlier format to the next, as `saved.load` reads it."""

from typing import Any

from warlab.game.cards import rank_label

FORMAT = 3

Document = dict[str, Any]


def upgrade(document: Document) -> None:
    """Change a document of any format into one of the present format, in place."""
    for step in (_from_format_1, _from_format_2)[document["format"] - 1 :]:
        step(document)


def _from_format_1(document: Document) -> None:
    """Format 1 left out empty histograms, paired only the rounds, and split only by rank."""
    tallied = ("end", "period", "rounds", "wars", "battles", "cards_laid", "replays", "first_out")
    settings = document["settings"]
    settings["by"] = [rank_label(rank) for rank in settings["by"]]
    for variant in document["variants"]:
        tally = variant["tally"]
        tally["histograms"] = {name: tally["counts"].get(name, {}) for name in tallied}
        ends = tally["histograms"]["end"]
        wins = {1: ends.get("1", 0), 0: sum(ends.values()) - ends.get("1", 0)}
        tally["histograms"]["wins"] = {won: games for won, games in wins.items() if games}
        tally["groups"] = {rank_label(int(rank)): each for rank, each in tally["groups"].items()}
        tally["hands"] = variant["hands"]
        variant["same_game"] = variant["fingerprint"] == document["variants"][0]["fingerprint"]
        pairs = tally.pop("pairs")
        if variant["paired"] and variant is not document["variants"][0]:
            tally["pairs"] = {"rounds": pairs | {"baseline_total": pairs["baseline_rounds"]}}
            tally["winner_changed"] = pairs["winner_changed"]


def _from_format_2(document: Document) -> None:
    """Format 2 took fingerprints in another way. It may also hold a run that began in format 1."""
    for variant in document["variants"]:
        variant["old_fingerprint"] = True
        if variant["tally"].get("differing") is None:
            # Format 1 did not count the deals that differ. With no spread, though, none do.
            for pairs in variant["tally"].get("pairs", {}).values():
                pairs["differing"] = None if pairs["difference"]["squares"] else 0
