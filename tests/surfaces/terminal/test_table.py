import pandas as pd

from askforms import edit
from support.terminals import attending, in_thread

BEFORE = pd.DataFrame({"item": ["Lamp", "Chair", "Monitor"], "unit kg": [1.4, 12.5, 5200.0]})


def test_a_table_is_corrected_by_cell_and_by_row():
    with attending() as person:
        proposed = BEFORE.drop(1).replace(5200.0, 5.2)
        result = in_thread(edit, "Mend", proposed, before=BEFORE, readonly=["item"])
        assert "-2  1      Chair    12.5\n3   2      Monitor  5200.0 → 5.2" in person.prompt()
        for line, said in [
            ("1 unit kg=heavy", "Unit kg in row 1 must be a number"),
            ("1 item=Lump", "Item in row 1 cannot be changed"),
            ("1 unit=2", '"unit" is not a column'),
            ("9", "Give a row from 1 to 3"),
            ("2", "Row 2 is deleted"),
            ("1 Unit kg = 1.5", "1.4 → 1.5"),
            (":revert unit kg", "Monitor  5200.0"),
            (":undo", "1 cell changed"),
            (":revert 2", "2  1      Chair"),
            (":find MONI", "5200.0 → 5.2"),
            (":delete 3", "-3"),
        ]:
            person.type(line)
            assert said in person.prompt()
        person.type(":add", "", "Kettle", "light")
        assert "must be a number" in person.prompt()
        person.type("1.1", ":changes")
        assert "Row 4 added: — | Kettle | 1.1" in person.prompt()
        person.type("")
        assert result.result(60).to_dict("split") == {
            "index": [0, 1, 3],
            "columns": ["item", "unit kg"],
            "data": [["Lamp", 1.5], ["Chair", 12.5], ["Kettle", 1.1]],
        }


def test_a_refused_table_is_carried_on_with():
    def check(rows):
        return None if rows[1]["n"] > 2 else "The second must be more than 2"

    with attending() as person:
        result = in_thread(edit, "Mend", [{"n": 1}, {"n": 2}], check=check)
        person.type("1 n=", "")
        assert "must be more than 2" in person.prompt()
        person.type("2", "3", "")
        assert result.result(60) == [{"n": None}, {"n": 3}]
