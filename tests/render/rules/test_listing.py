"""The catalogue as data."""

from support.running import write
from warlab.catalogue.conditions import CONDITIONS


def test_options_have_their_types_ranges_and_choices(cli):
    write(
        "mine.py",
        """
        from typing import Literal
        from warlab import Rank, hookimpl, option, rule

        @rule
        class Mine:
            count: int | Literal["all"] = option(minimum=1, maximum=9, worth_trying=[2, 3])
            share: float = 0.5
            loud: bool = False
            side: Literal["left", "right"] = "left"
            ranks: tuple[Rank, ...] = (11, 12)
            motto: str = "go"

            @hookimpl
            def warlab_face_down(self):
                return 1
        """,
    )
    rule = cli("list --plugin mine.py --format json").json["rules"][-1]
    count, _, _, side, ranks, _ = options = rule["options"]
    assert [o["type"] for o in options] == ["integer", "number", "flag", "choice", "cards", "text"]
    assert (count["minimum"], count["maximum"], count["required"]) == (1, 9, True)
    assert (count["choices"], count["examples"]) == (["all"], ["2", "3"])
    assert side["choices"] == ["left", "right"]
    assert (ranks["is_list"], ranks["default"]) == (True, "J/Q")
    assert (rule["takes_seat"], rule["takes_conditions"]) == (True, True)


def test_every_condition_is_listed_in_a_form_that_can_be_typed(cli):
    section = cli("list").out.split("\nConditions\n")[1].split("\n\n")[0]
    typed = [line.split()[0] for line in section.splitlines() if line.startswith("  if-")]
    assert [each.partition("=")[0] for each in typed] == [n for n in CONDITIONS if n[:3] == "if-"]
    assert "Write unless- for if-" in cli("list").out
    assert cli(f"show face-down=1:{':'.join(typed)}").code == 0
