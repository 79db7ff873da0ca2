"""Which rule a name means, and how `list` arranges them."""

import shlex

import pytest

import warlab
from support.running import plugin, write
from warlab import testing
from warlab.catalogue.resolve import Resolver


def packages(variant):
    return [use.type.origin.package for use in variant.rules]


class TestABuiltIn:
    @pytest.fixture(autouse=True)
    def _with_a_plugin_of_its_name(self):
        plugin("low_wins.py", "face_down()", "return 1")

    def test_leaves_its_bare_name_to_a_plugins_rule(self, cli):
        resolver = Resolver("low_wins.py")
        assert packages(resolver.one("low-wins")) == ["low-wins"]
        assert packages(resolver.one(write("v.yaml", "rules: [low-wins]"))) == ["low-wins"]
        assert packages(resolver.one("warlab.low-wins")) == ["warlab"]
        listing = cli("list --plugin low_wins.py")
        assert "  warlab.low-wins " in listing.out
        assert "write warlab.low-wins" in " ".join(listing.err.split())

    @pytest.mark.parametrize(("name", "is_noted"), [("Low_Wins", True), ("warlab.low-wins", False)])
    def test_is_offered_in_a_note_where_the_bare_name_is_used(self, cli, name, is_noted):
        ran = cli(f"compare {name} --plugin low_wins.py --games 2 --engine reference")
        assert ("write warlab.low-wins" in " ".join(ran.err.split())) == is_noted

    def test_leaves_its_bare_name_to_a_plugins_variant(self):
        write("mine/bicycle.yaml", "rules: [jokers]")
        resolver = Resolver(plugin("p.py", "variant_dirs()", "return ['mine']"))
        assert resolver.spelt_out(resolver.one("bicycle").rules) == "jokers"
        assert resolver.spelt_out(resolver.one("warlab.bicycle").rules) == "face-down=1"

    def test_is_what_built_in_variants_mean(self, cli):
        assert packages(Resolver("low_wins.py").one("peace")) == ["warlab", "warlab"]
        assert "- warlab.low-wins\n" in cli("show peace --plugin low_wins.py --format yaml").out

    def test_is_still_meant_by_the_printed_command(self):
        resolver = Resolver()
        variant = resolver.one("low-wins+low_wins.py")
        spec, _, path = shlex.split(resolver.arguments(variant))
        assert packages(Resolver(path).one(spec)) == packages(variant) == ["warlab", "low-wins"]

    def test_may_name_a_new_rule(self, cli):
        assert cli("new jokers").code == 0


def test_list_groups_the_rules_by_topic(cli):
    write(
        "mine.py",
        """
        from warlab import hookimpl, rule

        class Plain:
            @hookimpl
            def warlab_face_down(self):
                return 1

        @rule(topic="ending the game")
        class Sudden(Plain): ...

        @rule(topic="luck")
        class Lucky(Plain): ...
        """,
    )
    parts = cli("list --plugin mine.py").out.split("\n\n")
    sections = dict(part.split("\n", 1) for part in parts)
    assert list(sections)[-5:-1] == ["Rules: luck", "Other rules", "Variants", "Conditions"]
    assert all(name in sections["Rules: ending the game"] for name in ("round-limit", "sudden"))
    assert sections["Other rules"].split() == ["plain", "[from", "mine]"]
    assert all(rule["topic"] for rule in cli("list --format json").json["rules"])


def test_the_test_kit_takes_one_plugin_path():
    red = plugin("red.py", "value(card)", "return 15 if card.rank == 2 else None")
    assert testing.play("red", "2", "A", plugins=red).winner == 1
    testing.check("red", games=5, plugins=red)
    with pytest.raises(warlab.InputError, match="plugins takes paths"):
        testing.play("red", "2", "A", plugins=warlab)
