import csv
import io
import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.book import game_rows, games, queries, saved_rules
from scorekeeper.book.models import GameFilter
from scorekeeper.book.spreadsheet.columns import TEMPLATE
from scorekeeper.book.spreadsheet.headings import ColumnMapping
from scorekeeper.book.transfer import WRITERS, source
from scorekeeper.book.transfer.importing import import_file
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.conftest import running
from tests.tools import strategies
from tests.tools.samples import FOUR_HANDS, RAILROAD, REFERENCE, THREE_HANDS, TODAY, said
from tests.tools.table import Table

NAMES = ["=1+1", "Zoë", "Müller, Jr.", "'-", "2", "pass", 'A "B" ; C', "🂡", "-", "Al & Jo", "@x"]


def exported(table, kind):
    return "".join(WRITERS[kind](table.book)).encode()


def imported(table, data, dry_run=False):
    data = data if isinstance(data, bytes) else data.encode()
    return import_file(table.book, data, TODAY, dry_run=dry_run)


def kept(table):
    return [each.game for each in queries.iter_games(table.book, GameFilter())]


@pytest.mark.parametrize("database_url", [None])
@pytest.mark.parametrize("key", RULE_SETS)
@given(data=st.data())
@settings(max_examples=25)
def test_export_then_import_gives_the_same_games(app, key, data):
    mine = Table(app, new_book=True)
    for game in data.draw(st.lists(strategies.games(key), min_size=1, max_size=3)):
        names = tuple(data.draw(st.permutations(NAMES))[: len(game.players)])
        note = data.draw(st.sampled_from(["", '+1\n"x" ,y']))
        # Dropping a hand shifts the deal and the totals under the rest, as a correction does.
        hands = game.hands[data.draw(st.integers(0, 1)) :]
        games.create_game(
            mine.book,
            replace(game, players=names, hands=hands, note=note, put_aside=bool(note)),
        )
    for kind in WRITERS:
        theirs = Table(app, new_book=True)
        imported(theirs, exported(mine, kind))
        assert kept(theirs) == kept(mine)
        assert {line.status for line in imported(mine, exported(mine, kind)).lines} == {
            "already here"
        }


def test_the_backup_also_restores_house_rules_and_deleted_games(app, table):
    table.post(table.create(REFERENCE)["url"] + "/state", to="deleted")
    saved_rules.save_rules(table.book, "Ours", parse_rules("colliers", {"target": 500}))
    theirs = Table(app, new_book=True)
    imported(theirs, exported(table, "json"))
    assert (exported(theirs, "json"), kept(theirs)) == (exported(table, "json"), [])
    assert "Ruth & Max" in theirs.page("/history/deleted").text.replace("&amp;", "&")


def test_the_csv_has_numbers_as_numbers_and_no_formula(table):
    table.create(
        {**REFERENCE, "note": "@cmd"}, RAILROAD, players=["=1+1", "-Al", "+Max", "Sue"], id="-1"
    )
    rows = list(csv.DictReader(io.StringIO(exported(table, "csv").decode("utf-8-sig"))))
    assert [(row["score 1"], row["total 1"]) for row in rows] == [("-285", "-285"), ("20", "-265")]
    risky = {cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))}
    assert risky == {"-285", "-265"}


def test_a_file_adds_nothing_the_second_time_but_twins_in_one_file_are_both_kept(table):
    twins = json.dumps({"format": 1, "games": [said(*FOUR_HANDS)] * 2})
    assert (imported(table, twins, dry_run=True).new, kept(table)) == (2, [])
    assert [imported(table, twins).new for _ in range(2)] == [2, 0]
    assert import_file(table.book, twins.encode(), "2030-01-01", dry_run=False).new == 0


def test_a_game_changed_or_deleted_since_is_left_alone_and_named(table):
    changed, deleted = table.create(*THREE_HANDS), table.create()
    backup = exported(table, "json")
    table.change(changed, 1, "meld.0", 140)
    table.post(deleted["url"] + "/state", to="deleted")
    statuses = [line.status for line in imported(table, backup).lines]
    assert statuses == ["differs from the game here, which is kept", "deleted here, and stays so"]
    assert [game["sheet"]["totals"] for game in table.games()] == [[115, 580]]


def test_one_bad_game_stops_the_whole_import(table):
    good = [said(REFERENCE, id=f"g{n}") for n in range(game_rows.BATCH_SIZE + 1)]
    with pytest.raises(InputError, match=r"Game 202: Hand 1: Card points .* 260"):
        imported(table, json.dumps({"format": 1, "games": [*good, said({"cards": [120, 140]})]}))
    assert kept(table) == []
    assert "Ruth" not in table.page("/new").text


def test_the_template_imports_as_it_stands(table):
    assert [str(line) for line in imported(table, "\n".join(TEMPLATE)).lines] == [
        "1987-12-25  Ruth & Max -265, Nick & Sue 490  Nick & Sue won by railroad  (new)",
        "1987-12-26  Ruth & Max 910, Nick & Sue 810  Ruth & Max won  (new)",
    ]


HEAD = "date,player 1,player 2,player 3,player 4,bidder,bid,trump,meld 1,meld 2,cards 1,cards 2"
PAPER = f"""{HEAD}
2025-04-13,Zoë,"Müller, Jr.",Max,Sue,Zoë,285,D,70,40,150,100
2025-04-13,Zoë,"Müller, Jr.",Max,Sue,"Müller, Jr.",255,S,40,1200,110,140
"""
NUMBERED = "game," + PAPER.replace("\n2", "\n7,2")
SEMICOLONS = PAPER.replace(",", ";").replace("; Jr", ", Jr")


@pytest.fixture
def plain(tmp_path):
    with running(tmp_path) as app:
        yield Table(app)


@pytest.mark.parametrize(
    "data",
    [
        SEMICOLONS,
        NUMBERED.replace("285", "２８５"),
        "sep=;\n" + SEMICOLONS.replace('"', ""),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        "\ufeff" + PAPER,
        PAPER.encode("cp1252"),
        PAPER.replace("\n", "\r\n"),
        PAPER.replace("\n", "\r"),
        "Our games, 2025\n\n" + PAPER.replace("\n", "\n,,,\n\n"),
        PAPER.replace(HEAD, HEAD.upper().replace(",", " , ")),
        PAPER.replace("meld 1", "Team A meld").replace("player 2", "Player_2"),
        *(
            PAPER.replace("2025-04-13", day)
            for day in (
                "13/4/25",
                "4/13/2025",
                "13.04.2025",
                "13-Apr-25",
                '"April 13th, 2025"',
                "45760",
                "2025-04-13 00:00:00",
            )
        ),
        PAPER.replace("1200", '"1,200"')
        .replace("285", "285.0")
        .replace(",D,", ",Diamonds,")
        .replace(",S,", ",♠,"),
        PAPER.replace('\n2025-04-13,Zoë,"Müller, Jr.",Max,Sue,"M', '\n,,,,,"M').replace(
            "150,100", "150,"
        ),
        PAPER.replace("Sue,Zoë", "Sue,zoe\u0308"),
    ],
)
def test_files_as_people_save_them_read_as_the_clean_one(plain, data):
    (line,) = imported(plain, data).lines
    assert (line.date, line.score) == ("2025-04-13", "Zoë & Max -135, Müller, Jr. & Sue 1480")
    assert imported(plain, PAPER).new == 0


TOTALS = "date,team 1,team 2,total 1,total 2,winner\n"


def test_the_row_that_settles_the_order_of_dates_is_named(plain):
    rows = "3/4/98,Ruth & Max,Nick & Sue,900,810\n14/5/98,,,700,810\n"
    said = "Dates such as “3/4/98” are read day first, because row 3 has “14/5/98”."
    assert said in imported(plain, TOTALS + rows).remarks


@pytest.mark.parametrize(("day_first", "date"), [(True, "1998-04-03"), (False, "1998-03-04")])
def test_the_owner_can_say_the_order_of_dates(plain, day_first, date):
    file = f"{TOTALS}3/4/98,Ruth & Max,Nick & Sue,900,810\n".encode()
    said = ColumnMapping(day_first=day_first)
    assert import_file(plain.book, file, TODAY, dry_run=True, meanings=said).lines[0].date == date


def test_a_game_corrected_in_the_file_is_not_added_without_a_word(plain):
    file = (
        TOTALS + "1998-03-04,Ruth & Max,Nick & Sue,900,810\n1998-03-04,Ruht & Max,Nick & Sue,5,9\n"
    )
    assert imported(plain, file).new_players == {
        "Ruth": 1,
        "Ruht": 1,
        "Max": 2,
        "Nick": 2,
        "Sue": 2,
    }
    longer = imported(plain, file + "1998-03-04,Ruth & Max,Nick & Sue,700,710\n")
    assert not any("correction" in remark for remark in longer.remarks)
    corrected = imported(plain, file.replace("Ruht", "Ruth"))
    assert any("If the new one is a correction" in remark for remark in corrected.remarks)


def test_one_clear_date_settles_the_doubtful_ones(plain):
    rows = "3/4/25,Ruth & Max,Nick & Sue,(120),810\n25/12/87,,,900,810,Ruth\n"
    lines = imported(plain, TOTALS + rows).lines
    assert [(line.date, line.result) for line in lines] == [
        ("2025-04-03", "Nick & Sue won"),
        ("1987-12-25", "Ruth & Max won"),
    ]


def test_unmarked_hands_are_split_where_each_game_ends(plain):
    row = "2025-04-13,Ruth,Nick,Max,Sue,Ruth,200,D,100,40,150,100\n"
    imported(plain, f"{HEAD}\n{row * 9}")
    assert [len(game.hands) for game in kept(plain)] == [4, 4, 1]


def test_a_slip_in_the_papers_own_sums_and_a_strange_column_are_pointed_out(plain):
    report = imported(
        plain,
        f"{HEAD},total 1,total 2,venue\n2025-04-13,A,B,C,D,A,200,D,100,40,150,100,240,140,Home",
    )
    assert "the file says 240 and 140" in report.lines[0].remark
    assert "The column “venue” is not read." in report.remarks


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            PAPER.replace("2025-04-13", "3/4/25"),
            "Row 2: the date “3/4/25” could be 3 April or March 4",
        ),
        (PAPER.replace("2025-04-13", "31/2/25"), "Row 2: “date” must be a date"),
        (
            "Title\n" + PAPER.replace("110,140", "120,140"),
            "Row 4: Card points of 120 and 140 add up to 260",
        ),
        (PAPER.replace("Sue,Zoë", "Sue,Zed"), "Row 2: “bidder” must be Zoë"),
        (PAPER.replace("285", "28.5"), "Row 2: “bid” must be a whole number"),
        (PAPER.replace("70,40", ",40"), "Row 2: It is unfinished"),
        (PAPER.replace('"', ""), "Row 2 has more cells"),
        (PAPER + '"oops', "Row 4 has a stray quotation mark"),
        (PAPER.replace("meld 2", "meld 1"), "Two columns"),
        (TOTALS + "2025-01-01,A & B,C & D,900,800,C", "Row 2: “winner”"),
        (TOTALS + "2025-01-01,A & B,C & D,900", "Row 2: A row needs"),
        (
            NUMBERED.replace('Max,Sue,"M', 'Mx,Sue,"M'),
            "Row 3: “player 3” must be “Max”, as in row 2",
        ),
        ("a,b\n1,2", "No row of headings"),
        ("", "empty"),
        (b"PK\x03\x04", "Save it as .xlsx or CSV"),
        (b"\x89PNG\r\n\0\0", "not a text file"),
        ('{"format": 1, "games": [', "broken at line 1"),
        ('{"format": 2, "tables": {}}', "format 2, from a newer version"),
        ("[1]", "A backup looks like"),
        ('{"format": 1, "games": 3}', "must be a list"),
        (json.dumps({"format": 1, "games": [said(id="x")] * 2}), "Game 2: The id x came earlier"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause(plain, data, cause):
    with pytest.raises(InputError, match=cause):
        imported(plain, data)
    assert kept(plain) == []


def test_a_file_past_the_limit_is_refused(plain):
    with pytest.raises(InputError, match="limit is 50 MB"):
        imported(plain, bytes(source.MAX_FILE_BYTES + 1))


def test_a_mangled_file_is_read_or_refused_and_never_crashes(plain):
    plain.create({**REFERENCE, "auction": [285, None, None, None]}, RAILROAD)
    clean = {kind: exported(plain, kind) for kind in WRITERS}
    random, outcomes = Random(1), set()
    for _ in range(1500):
        data = bytearray(clean[random.choice(list(clean))])
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(data))
            data[at : at + random.randint(0, 3)] = random.choice(
                [b"", b",", b'"', b"\n", b"9", b"-", b"[", b"x", b"\xff"]
            )
        try:
            outcomes.add(bool(imported(plain, bytes(data), dry_run=True)))
        except InputError:
            outcomes.add(False)
    assert outcomes == {True, False}


ONE_HAND = "2025-04-13,A,B,C,D,A,200,D,100,40,150,,,\n"  # 250 to 140
WITH_TOTALS = f"{HEAD},total 1,total 2\n"


def totals_row(first, second):
    return f"2025-04-13,A,B,C,D,,,,,,,,{first},{second}\n"


@pytest.mark.parametrize(
    ("data", "scores"),
    [
        (WITH_TOTALS + ONE_HAND * 4 + totals_row(1000, 560), [1000]),
        (WITH_TOTALS + ONE_HAND * 4 + totals_row(700, 800), [1000, 700]),
        ("game," + WITH_TOTALS + f"1,{ONE_HAND}" * 4 + "1," + totals_row(990, 560), [1000]),
        ("ID," + WITH_TOTALS + f"1,{ONE_HAND}" * 4 + "2," + totals_row(700, 800), [1000, 700]),
        (
            "game,"
            + WITH_TOTALS
            + "".join(f"1,{ONE_HAND}".replace("-13", f"-13 20:{n}0") for n in range(4)),
            [1000],
        ),
    ],
)
def test_typed_rows_are_never_counted_as_more_games_than_they_are(plain, data, scores):
    assert [
        int(line.score.split()[3].rstrip(",")) for line in imported(plain, data).lines
    ] == scores


@pytest.mark.parametrize(
    "rows",
    [
        f"1,{ONE_HAND}2,{ONE_HAND}1,{ONE_HAND}",
        f"1,{totals_row(1, 2)}2,{ONE_HAND}1,{totals_row(3, 4)}",
    ],
)
def test_a_game_number_that_comes_back_is_refused(plain, rows):
    with pytest.raises(InputError, match="Row 4: Game “1” came earlier"):
        imported(plain, f"game,{WITH_TOTALS}{rows}")


def test_a_backup_taken_in_the_middle_of_a_correction_restores(plain):
    game = plain.create(*THREE_HANDS, id="ab")
    plain.create(id="AB")
    plain.change(game, 2, "share.0", 20)
    for kind in WRITERS:
        theirs = Table(plain.app, new_book=True)
        imported(theirs, exported(plain, kind))
        assert kept(theirs) == kept(plain)
