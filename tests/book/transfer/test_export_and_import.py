import csv
import io
import json
import shutil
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
from tests.conftest import open_app
from tests.tools import strategies
from tests.tools.client import ScorebookClient
from tests.tools.samples import (
    FOUR_HANDS,
    RAILROAD,
    REFERENCE_HAND,
    THREE_HANDS,
    TODAY,
    make_game_json,
)

NAMES = ["=1+1", "Zoë", "Müller, Jr.", "'-", "2", "pass", 'A "B" ; C', "🂡", "-", "Al & Jo", "@x"]


def export_bytes(client, kind):
    return "".join(WRITERS[kind](client.book)).encode()


def import_data(client, data, dry_run=False):
    data = data if isinstance(data, bytes) else data.encode()
    return import_file(client.book, data, TODAY, dry_run=dry_run)


def list_stored_games(client):
    return [each.game for each in queries.iter_games(client.book, GameFilter())]


@pytest.mark.slow
@pytest.mark.parametrize("database_url", [None])
@pytest.mark.parametrize("key", RULE_SETS)
@given(data=st.data())
@settings(max_examples=25)
def test_export_then_import_gives_the_same_games(app, key, data):
    mine = ScorebookClient(app, new_book=True)
    for game in data.draw(st.lists(strategies.generate_games(key), min_size=1, max_size=3)):
        names = tuple(data.draw(st.permutations(NAMES))[: len(game.players)])
        note = data.draw(st.sampled_from(["", '+1\n"x" ,y']))
        # Dropping a hand shifts the deal and the totals under the rest, as a correction does.
        hands = game.hands[data.draw(st.integers(0, 1)) :]
        games.create_game(
            mine.book,
            replace(game, players=names, hands=hands, note=note, put_aside=bool(note)),
        )
    for kind in WRITERS:
        theirs = ScorebookClient(app, new_book=True)
        import_data(theirs, export_bytes(mine, kind))
        assert list_stored_games(theirs) == list_stored_games(mine)
        assert {line.status for line in import_data(mine, export_bytes(mine, kind)).lines} == {
            "already here"
        }


def test_json_export_restores_house_rules_and_deleted_games(app, client):
    client.post(client.create_game(REFERENCE_HAND)["url"] + "/delete")
    saved_rules.save_rules(client.book, "Ours", parse_rules("colliers", {"target": 500}))
    theirs = ScorebookClient(app, new_book=True)
    import_data(theirs, export_bytes(client, "json"))
    assert (export_bytes(theirs, "json"), list_stored_games(theirs)) == (
        export_bytes(client, "json"),
        [],
    )
    assert "Ruth & Max" in theirs.get_page("/history/deleted").text.replace("&amp;", "&")


def test_csv_export_keeps_numbers_and_escapes_formulas(client):
    client.create_game(
        {**REFERENCE_HAND, "note": "@cmd"},
        RAILROAD,
        players=["=1+1", "-Al", "+Max", "Sue"],
        id="-1",
    )
    rows = list(csv.DictReader(io.StringIO(export_bytes(client, "csv").decode("utf-8-sig"))))
    assert [(row["score 1"], row["total 1"]) for row in rows] == [("-285", "-285"), ("20", "-265")]
    risky = {cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))}
    assert risky == {"-285", "-265"}


def test_second_import_adds_nothing_but_identical_games_in_one_file_are_kept(client):
    twins = json.dumps({"format": 1, "games": [make_game_json(*FOUR_HANDS)] * 2})
    assert (import_data(client, twins, dry_run=True).new, list_stored_games(client)) == (2, [])
    assert [import_data(client, twins).new for _ in range(2)] == [2, 0]
    assert import_file(client.book, twins.encode(), "2030-01-01", dry_run=False).new == 0


def test_import_skips_and_reports_changed_or_deleted_games(client):
    changed, deleted = client.create_game(*THREE_HANDS), client.create_game()
    backup = export_bytes(client, "json")
    client.correct_fact(changed, 1, "meld.0", 140)
    client.post(deleted["url"] + "/delete")
    statuses = [line.status for line in import_data(client, backup).lines]
    assert statuses == [
        "not copied, because the copy here is different",
        "not copied, because it was deleted here",
    ]
    assert [game["sheet"]["totals"] for game in client.list_games()] == [[115, 580]]


def test_one_invalid_game_aborts_the_import(client):
    good = [make_game_json(REFERENCE_HAND, id=f"g{n}") for n in range(game_rows.BATCH_SIZE + 1)]
    with pytest.raises(InputError, match=r"Game 202: Hand 1: Card points .* 260"):
        import_data(
            client,
            json.dumps({"format": 1, "games": [*good, make_game_json({"cards": [120, 140]})]}),
        )
    assert list_stored_games(client) == []
    assert "Ruth" not in client.get_page("/new").text


def test_games_typed_like_the_templates_examples_are_imported(client):
    typed = "\n".join(TEMPLATE).replace("1987", "1988")
    assert [str(line) for line in import_data(client, typed).lines] == [
        "1988-12-25  Ruth & Max -265, Nick & Sue 490  Nick & Sue won by railroad  (new)",
        "1988-12-26  Ruth & Max 910, Nick & Sue 810  Ruth & Max won  (new)",
    ]


HEADER = "date,player 1,player 2,player 3,player 4,bidder,bid,trump,meld 1,meld 2,cards 1,cards 2"
CLEAN_CSV = f"""{HEADER}
2025-04-13,Zoë,"Müller, Jr.",Max,Sue,Zoë,285,D,70,40,150,100
2025-04-13,Zoë,"Müller, Jr.",Max,Sue,"Müller, Jr.",255,S,40,1200,110,140
"""
NUMBERED_CSV = "game," + CLEAN_CSV.replace("\n2", "\n7,2")
SEMICOLON_CSV = CLEAN_CSV.replace(",", ";").replace("; Jr", ", Jr")


@pytest.fixture
def sqlite_client(tmp_path, empty_database):
    shutil.copy(empty_database, tmp_path)
    with open_app(tmp_path) as app:
        yield ScorebookClient(app)


@pytest.mark.parametrize(
    "data",
    [
        SEMICOLON_CSV,
        NUMBERED_CSV.replace("285", "２８５"),
        "sep=;\n" + SEMICOLON_CSV.replace('"', ""),
        SEMICOLON_CSV.replace(";", "\t").encode("utf-16"),
        "\ufeff" + CLEAN_CSV,
        CLEAN_CSV.encode("cp1252"),
        CLEAN_CSV.replace("\n", "\r\n"),
        CLEAN_CSV.replace("\n", "\r"),
        "Our games, 2025\n\n" + CLEAN_CSV.replace("\n", "\n,,,\n\n"),
        CLEAN_CSV.replace(HEADER, HEADER.upper().replace(",", " , ")),
        CLEAN_CSV.replace("meld 1", "Team A meld").replace("player 2", "Player_2"),
        *(
            CLEAN_CSV.replace("2025-04-13", day)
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
        CLEAN_CSV.replace("1200", '"1,200"')
        .replace("285", "285.0")
        .replace(",D,", ",Diamonds,")
        .replace(",S,", ",♠,"),
        CLEAN_CSV.replace('\n2025-04-13,Zoë,"Müller, Jr.",Max,Sue,"M', '\n,,,,,"M').replace(
            "150,100", "150,"
        ),
        CLEAN_CSV.replace("Sue,Zoë", "Sue,zoe\u0308"),
    ],
)
def test_csv_variants_parse_like_the_clean_file(sqlite_client, data):
    (line,) = import_data(sqlite_client, data).lines
    assert (line.date, line.score) == ("2025-04-13", "Zoë & Max -135, Müller, Jr. & Sue 1480")
    assert import_data(sqlite_client, CLEAN_CSV).new == 0


TOTALS_HEADER = "date,team 1,team 2,total 1,total 2,winner\n"


def test_report_names_the_row_that_decides_the_date_order(sqlite_client):
    rows = "3/4/98,Ruth & Max,Nick & Sue,900,810\n14/5/98,,,700,810\n"
    said = "Dates such as “3/4/98” are read day first, because row 3 has “14/5/98”."
    assert said in import_data(sqlite_client, TOTALS_HEADER + rows).remarks


@pytest.mark.parametrize(("day_first", "date"), [(True, "1998-04-03"), (False, "1998-03-04")])
def test_date_order_can_be_set_explicitly(sqlite_client, day_first, date):
    file = f"{TOTALS_HEADER}3/4/98,Ruth & Max,Nick & Sue,900,810\n".encode()
    said = ColumnMapping(day_first=day_first)
    assert (
        import_file(sqlite_client.book, file, TODAY, dry_run=True, mapping=said).lines[0].date
        == date
    )


def test_import_warns_when_a_new_game_may_be_a_correction(sqlite_client):
    file = (
        TOTALS_HEADER
        + "1998-03-04,Ruth & Max,Nick & Sue,900,810\n1998-03-04,Ruht & Max,Nick & Sue,5,9\n"
    )
    assert import_data(sqlite_client, file).new_players == {
        "Ruth": 1,
        "Ruht": 1,
        "Max": 2,
        "Nick": 2,
        "Sue": 2,
    }
    longer = import_data(sqlite_client, file + "1998-03-04,Ruth & Max,Nick & Sue,700,710\n")
    assert not any("correction" in remark for remark in longer.remarks)
    rewritten = import_data(sqlite_client, file.replace("Ruht", "Rita").replace("5,9", "6,8"))
    assert any("If the new one is a correction" in remark for remark in rewritten.remarks)


def test_one_unambiguous_date_decides_the_date_order(sqlite_client):
    rows = "3/4/25,Ruth & Max,Nick & Sue,(120),810\n25/12/87,,,900,810,Ruth\n"
    lines = import_data(sqlite_client, TOTALS_HEADER + rows).lines
    assert [(line.date, line.result) for line in lines] == [
        ("2025-04-03", "Nick & Sue won"),
        ("1987-12-25", "Ruth & Max won"),
    ]


def test_unmarked_hands_are_split_where_each_game_ends(sqlite_client):
    row = "2025-04-13,Ruth,Nick,Max,Sue,Ruth,200,D,100,40,150,100\n"
    import_data(sqlite_client, f"{HEADER}\n{row * 9}")
    assert [len(game.hands) for game in list_stored_games(sqlite_client)] == [4, 4, 1]


def test_import_warns_of_wrong_totals_and_unknown_columns(sqlite_client):
    report = import_data(
        sqlite_client,
        f"{HEADER},total 1,total 2,venue\n2025-04-13,A,B,C,D,A,200,D,100,40,150,100,240,140,Home",
    )
    assert "the file says 240 and 140" in report.lines[0].remark
    assert "The column “venue” is not read." in report.remarks


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            CLEAN_CSV.replace("2025-04-13", "3/4/25"),
            "Row 2: the date “3/4/25” could be April 3 or March 4",
        ),
        (CLEAN_CSV.replace("2025-04-13", "31/2/25"), "Row 2: “date” must be a date"),
        (
            "Title\n" + CLEAN_CSV.replace("110,140", "120,140"),
            "Row 4: Card points of 120 and 140 add up to 260",
        ),
        (CLEAN_CSV.replace("Sue,Zoë", "Sue,Zed"), "Row 2: “bidder” must be Zoë"),
        (CLEAN_CSV.replace("285", "28.5"), "Row 2: “bid” must be a whole number"),
        (CLEAN_CSV.replace("70,40", ",40"), "Row 2: It is unfinished"),
        (CLEAN_CSV.replace('"', ""), "Row 2 has more cells"),
        (CLEAN_CSV + '"oops', "Row 4 has a stray quotation mark"),
        (CLEAN_CSV.replace("meld 2", "meld 1"), "Two columns"),
        (TOTALS_HEADER + "2025-01-01,A & B,C & D,900,800,C", "Row 2: “winner”"),
        (TOTALS_HEADER + "2025-01-01,A & B,C & D,900", "Row 2: A row needs"),
        (
            NUMBERED_CSV.replace('Max,Sue,"M', 'Mx,Sue,"M'),
            "Row 3: “player 3” must be “Max”, as in row 2",
        ),
        ("a,b\n1,2", "No row of headings"),
        ("", "empty"),
        (b"PK\x03\x04", "Save it as .xlsx or CSV"),
        (b"\x89PNG\r\n\0\0", "not a text file"),
        ('{"format": 1, "games": [}', "broken at line 1"),
        ('{"format": 2, "tables": {}}', "format 2, from a newer version"),
        ("[1]", "A backup looks like"),
        ('{"format": 1, "games": 3}', "must be a list"),
        (
            json.dumps({"format": 1, "games": [make_game_json(id="x")] * 2}),
            "Game 2: The id x is used twice",
        ),
    ],
)
def test_import_error_names_the_row_and_the_cause(sqlite_client, data, cause):
    with pytest.raises(InputError, match=cause):
        import_data(sqlite_client, data)
    assert list_stored_games(sqlite_client) == []


def test_import_rejects_file_over_the_size_limit(sqlite_client):
    with pytest.raises(InputError, match="limit is 50 MB"):
        import_data(sqlite_client, bytes(source.MAX_FILE_BYTES + 1))


@pytest.mark.slow
def test_corrupted_file_is_imported_or_rejected_without_a_crash(sqlite_client):
    sqlite_client.create_game({**REFERENCE_HAND, "auction": [285, None, None, None]}, RAILROAD)
    clean = {kind: export_bytes(sqlite_client, kind) for kind in WRITERS}
    random, outcomes = Random(1), set()
    for _ in range(1500):
        data = bytearray(clean[random.choice(list(clean))])
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(data))
            data[at : at + random.randint(0, 3)] = random.choice(
                [b"", b",", b'"', b"\n", b"9", b"-", b"[", b"x", b"\xff"]
            )
        try:
            outcomes.add(bool(import_data(sqlite_client, bytes(data), dry_run=True)))
        except InputError:
            outcomes.add(False)
    assert outcomes == {True, False}


ONE_HAND = "2025-04-13,A,B,C,D,A,200,D,100,40,150,,,\n"  # 250 to 140
HEADER_WITH_TOTALS = f"{HEADER},total 1,total 2\n"


def make_totals_row(first, second):
    return f"2025-04-13,A,B,C,D,,,,,,,,{first},{second}\n"


@pytest.mark.parametrize(
    ("data", "scores"),
    [
        (HEADER_WITH_TOTALS + ONE_HAND * 4 + make_totals_row(1000, 560), [1000]),
        (HEADER_WITH_TOTALS + ONE_HAND * 4 + make_totals_row(700, 800), [1000, 700]),
        (
            "game," + HEADER_WITH_TOTALS + f"1,{ONE_HAND}" * 4 + "1," + make_totals_row(990, 560),
            [1000],
        ),
        (
            "ID," + HEADER_WITH_TOTALS + f"1,{ONE_HAND}" * 4 + "2," + make_totals_row(700, 800),
            [1000, 700],
        ),
        (
            "game,"
            + HEADER_WITH_TOTALS
            + "".join(f"1,{ONE_HAND}".replace("-13", f"-13 20:{n}0") for n in range(4)),
            [1000],
        ),
    ],
)
def test_rows_are_grouped_into_the_right_number_of_games(sqlite_client, data, scores):
    assert [
        int(line.score.split()[3].rstrip(",")) for line in import_data(sqlite_client, data).lines
    ] == scores


@pytest.mark.parametrize(
    "rows",
    [
        f"1,{ONE_HAND}2,{ONE_HAND}1,{ONE_HAND}",
        f"1,{make_totals_row(1, 2)}2,{ONE_HAND}1,{make_totals_row(3, 4)}",
    ],
)
def test_import_rejects_game_number_that_reappears(sqlite_client, rows):
    with pytest.raises(InputError, match="Row 4: Game “1” is also higher up"):
        import_data(sqlite_client, f"game,{HEADER_WITH_TOTALS}{rows}")


def test_export_during_a_correction_can_be_restored(sqlite_client):
    game = sqlite_client.create_game(*THREE_HANDS, id="ab")
    sqlite_client.create_game(id="AB")
    sqlite_client.correct_fact(game, 2, "share.0", 20)
    for kind in WRITERS:
        theirs = ScorebookClient(sqlite_client.app, new_book=True)
        import_data(theirs, export_bytes(sqlite_client, kind))
        assert list_stored_games(theirs) == list_stored_games(sqlite_client)
