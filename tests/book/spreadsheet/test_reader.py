"""Spreadsheet layouts that people use. Anything dropped or reinterpreted gets a warning."""

import csv
import io
import json
import re
import shutil
import zipfile
from contextlib import closing
from datetime import datetime

import openpyxl
import pytest

from scorekeeper.book import queries, renaming, scorebooks
from scorekeeper.book.database import open_database
from scorekeeper.book.models import GameFilter
from scorekeeper.book.spreadsheet import workbook
from scorekeeper.book.spreadsheet.columns import TEMPLATE
from scorekeeper.book.spreadsheet.headings import ColumnMapping
from scorekeeper.book.transfer import importing, source
from scorekeeper.pinochle.errors import InputError
from tests.tools.samples import TODAY, make_game_json

PLAYERS_HEADER = "date,player 1,player 2,player 3,player 4"
PLAYER_CELLS, DITTO = "2025-04-13,Ruth,Nick,Max,Sue", ",,,,"
HAND_HEADER = f"{PLAYERS_HEADER},bidder,bid,meld 1,meld 2,cards 1"
MADE_HAND = "Ruth,180,80,20,140"  # 220 to 130


@pytest.fixture
def book(tmp_path, empty_database):
    shutil.copy(empty_database, tmp_path)
    with closing(open_database(tmp_path)) as database:
        yield scorebooks.get_first_scorebook(database)


def import_data(book, data, **options):
    data = data if isinstance(data, bytes) else data.encode()
    return importing.import_file(book, data, TODAY, dry_run=False, **options)


def parse_cell(cell):
    """Convert typed text to a number or date, as a spreadsheet program does."""
    for kind in (int, lambda text: datetime.strptime(text, "%Y-%m-%d")):
        try:
            return kind(cell)
        except ValueError:
            continue
    return cell or None


def make_workbook(text, **other_sheets):
    made, saved = openpyxl.Workbook(), io.BytesIO()
    for name, rows in {"Sheet": text, **other_sheets}.items():
        sheet = made.active if name == "Sheet" else made.create_sheet(name)
        for row in csv.reader(rows.splitlines()):
            sheet.append(list(map(parse_cell, row)))
    made.save(saved)
    return saved.getvalue()


def list_results(book):
    found = queries.iter_games(book, GameFilter())
    return [(len(g.game.hands), *g.sheet.now.totals, g.sheet.as_json()["winner"]) for g in found]


def join_remarks(report):
    return " ".join([*report.remarks, *(line.remark for line in report.lines)])


def make_csv(heading, *lines):
    return "\n".join(
        [heading, f"{PLAYER_CELLS},{lines[0]}", *(f"{DITTO},{line}" for line in lines[1:])]
    )


FOUR_HAND_RESULT, TOTALS_RESULT = (4, 350, 650, 1), (0, 720, 640, 0)
LAYOUTS = {
    "a round and its scores": (
        make_csv(
            f"{PLAYERS_HEADER},Round,score 1,score 2",
            "1,300,100",
            "2,-200,150",
            "3,50,320",
            "4,200,80",
        ),
        [FOUR_HAND_RESULT],
        "read as that hand’s scores",
    ),
    "running totals": (
        make_csv(
            f"{PLAYERS_HEADER},hand,total 1,total 2",
            "1,300,100",
            "2,100,250",
            "3,150,570",
            "4,350,650",
        ),
        [FOUR_HAND_RESULT],
        "read as running totals",
    ),
    "scores and totals, with a slip": (
        make_csv(
            f"{PLAYERS_HEADER},score 1,score 2,total 1,total 2",
            "300,100,300,100",
            "-200,150,110,250",
        ),
        [(2, 100, 250, None)],
        "Row 3: the file says 110 and 250 under “total”",
    ),
    "scores under one game number, and their sum": (
        make_csv(f"{PLAYERS_HEADER},game,score 1,score 2", "1,300,100", "1,-200,150", "1,100,250"),
        [(2, 100, 250, None)],
        "Row 4 is the sum of those above",
    ),
    "bids and scores, with an all-pass": (
        make_csv(
            f"{PLAYERS_HEADER},bidder,bid,total 1,total 2",
            "Ruth,200,300,100",
            "all pass,,,",
            "Sue,9,100,250",
        ),
        [(3, 100, 250, None)],
        "stop at row 4",
    ),
    "meld and scores, but no cards": (
        make_csv(f"{PLAYERS_HEADER},bidder,meld 1,meld 2,score 1,score 2", "Ruth,80,20,220,130"),
        [(1, 220, 130, None)],
        "meld is not kept",
    ),
    "several totals on one evening": (
        make_csv(f"{PLAYERS_HEADER},score 1,score 2", "720,640", "500,900"),
        [TOTALS_RESULT, (0, 500, 900, 1)],
        "Row 3, and any like it, is read as a whole game’s final totals",
    ),
    "short of the target": (
        f"rules,{PLAYERS_HEADER},total 1,total 2\npartnership,{PLAYER_CELLS},720,640",
        [TOTALS_RESULT],
        "",
    ),
    "level": (make_csv(f"{PLAYERS_HEADER},total 1,total 2", "640,640"), [(0, 640, 640, None)], ""),
    "no railroad": (
        make_csv(f"{PLAYERS_HEADER},railroad,total 1,total 2", "No,720,640"),
        [TOTALS_RESULT],
        "",
    ),
    "a railroad from behind": (
        make_csv(f"{PLAYERS_HEADER},railroad,winner,total 1,total 2", "yes,Nick,720,640"),
        [(0, 720, 640, 1)],
        "kept only as a win",
    ),
    "each team’s players": (
        "Date,Team A Player 1,Team A Player 2,Team B Player 1,Team B Player 2,Team A Score,"
        "Team B Score\n2025-04-13,Ruth,Max,Nick,Sue,720,640",
        [TOTALS_RESULT],
        "",
    ),
    "a shouted and": (
        "date,team 1,team 2,final 1,final 2\n2025-04-13,RUTH AND MAX,NICK And SUE,720,640",
        [TOTALS_RESULT],
        "",
    ),
    "names as headings": (
        "Our games\nDate,Ruth & Max,Nick & Sue\n2025-04-13,720,640",
        [TOTALS_RESULT],
        "Row 1, above the headings, is not read. The column “Ruth & Max” is read as that team’s",
    ),
    **{
        f"only {when}": (
            f"{PLAYERS_HEADER},total 1,total 2\n{when},Ruth,Nick,Max,Sue,720,640",
            [TOTALS_RESULT],
            f"is read as {taken}",
        )
        for when, taken in {
            "July 1991": "1991-07-01",
            "7/1991": "1991-07-01",
            "Jul-91": "1991-07-01",
            "1991": "1991-01-01",
            "3.4.25": "2025-04-03",
            "24-03-09": "2009-03-24",
        }.items()
    },
    "a year to come": (
        f"{PLAYERS_HEADER},total 1,total 2\n2205-04-13,Ruth,Nick,Max,Sue,720,640",
        [TOTALS_RESULT],
        "Row 2: the date, 2205-04-13, is in the future",
    ),
    "a dash for no meld": (
        make_csv(HAND_HEADER, "Ruth,180,80,–,140", MADE_HAND),
        [(2, 440, 240, None)],
        "",
    ),
    "sums in cells": (
        make_csv(HAND_HEADER, "Ruth,180,40 + 40,=10+10,140"),
        [(1, 220, 130, None)],
        "",
    ),
    "a row of sums": (
        make_csv(f"{PLAYERS_HEADER},total 1,total 2", "720,640", "500,900", "1220,1540"),
        [TOTALS_RESULT, (0, 500, 900, 1)],
        "Row 4 is the sum of those above, and is left out",
    ),
    "a row called Total": (
        f"{PLAYERS_HEADER},total 1,total 2\n{PLAYER_CELLS},720,640\nTotal,,,,,9000,1",
        [TOTALS_RESULT],
        "Row 3 is labeled as a total, and is left out",
    ),
    "a hand too many": (
        make_csv(
            f"{PLAYERS_HEADER},game,{HAND_HEADER.removeprefix(PLAYERS_HEADER + ',')}",
            *[f"1,{MADE_HAND}"] * 5,
        ),
        [(5, 880, 520, 0)],
        "Row 6 comes after the game’s end",
    ),
    "no mark between games": (
        make_csv(HAND_HEADER, *[MADE_HAND] * 5),
        [(4, 880, 520, 0), (1, 220, 130, None)],
        "Row 6 starts a new game",
    ),
    "a date dragged down": (
        f"{HAND_HEADER}\n{PLAYER_CELLS},{MADE_HAND}\n"
        f"{PLAYER_CELLS.replace('13', '14')},{MADE_HAND}",
        [(1, 220, 130, None)] * 2,
        "Row 3 starts a new game, but may be the same one: the date changes",
    ),
    "no bidder": (
        make_csv(HAND_HEADER, MADE_HAND, MADE_HAND.removeprefix("Ruth")),
        [(2, 220, 130, None)],
        "Row 3 has no bidder",
    ),
    "a hand missing": (
        make_csv(f"{PLAYERS_HEADER},hand,score 1,score 2", "1,300,100", "3,50,320"),
        [(2, 350, 420, None)],
        "Row 3 is hand 3, and hand 2 is missing",
    ),
    "a winner that the hands deny": (
        make_csv(f"{HAND_HEADER},winner", *[f"{MADE_HAND},Sue"] * 4),
        [(4, 880, 520, 0)],
        "Row 5: “winner” is “Sue”",
    ),
    "an id of the owner’s own": (
        f"id,{PLAYERS_HEADER},total 1,total 2\nG1,{PLAYER_CELLS},720,640",
        [TOTALS_RESULT],
        "",
    ),
    "zero for no": (
        make_csv(f"{PLAYERS_HEADER},stuck,total 1,total 2", "0,720,640"),
        [TOTALS_RESULT],
        "",
    ),
    "a start at zero": (
        make_csv(f"{PLAYERS_HEADER},running total 1,running total 2", "0,0", "300,100", "100,250"),
        [(2, 100, 250, None)],
        "Row 2 is only the score at the start",
    ),
    "a subtotal in mid-game": (
        make_csv(
            f"{PLAYERS_HEADER},game,score 1,score 2",
            "1,300,100",
            "1,-200,150",
            "1,100,250",
            "1,5,5",
        ),
        [(3, 105, 255, None)],
        "Row 4 is the sum of those above",
    ),
    "one hand number twice": (
        make_csv(f"{PLAYERS_HEADER},game,hand,score 1,score 2", "1,1,300,100", "1,1,-200,150"),
        [(2, 100, 250, None)],
        "Row 3 is a second hand 1",
    ),
    "a gap in a game": (
        make_csv(HAND_HEADER, MADE_HAND, MADE_HAND, ",,,,", MADE_HAND),
        [(3, 660, 390, None)],
        "Row 5 continues the same game",
    ),
    "ditto marks": (
        f"{PLAYERS_HEADER},total 1,total 2\n{PLAYER_CELLS},720,640\n"
        "2025-04-20,〃,Al,same,Sue,500,900",
        [TOTALS_RESULT, (0, 500, 900, 1)],
        "Row 3, and any like it: a ditto repeats the cell above",
    ),
    "a game’s meld beside its totals": (
        make_csv(f"{PLAYERS_HEADER},meld 1,meld 2,total 1,total 2", "300,280,720,640"),
        [TOTALS_RESULT],
        "“meld” is not kept",
    ),
    "a score between the players": (
        "date,player 1,player 2,score 1,player 3,player 4,score 2\n2025-04-13,A,B,720,C,D,640",
        [TOTALS_RESULT],
        "Players 1 and 3 are read as partners",
    ),
    "a column with no heading": (
        make_csv(f"{PLAYERS_HEADER},,total 1,total 2", "snow,720,640"),
        [TOTALS_RESULT],
        "Column F is not read, though row 2 has a value",
    ),
}


@pytest.mark.parametrize("saved_as", [str, make_workbook])
@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_imports_once_with_the_expected_warning(book, name, saved_as):
    text, expected, remark = LAYOUTS[name]
    report = import_data(book, saved_as(text))
    assert (list_results(book), remark in join_remarks(report)) == (expected, True), join_remarks(
        report
    )
    assert import_data(book, text).new == 0


def test_columns_can_be_mapped_explicitly(book):
    data = "#,Us,Them\n1,300,100\n2,100,250"
    with pytest.raises(InputError, match="No row of headings"):
        import_data(book, data)
    whole_file = {"date": TODAY, "rules": "colliers", "team 1": "Ruth", "team 2": "Nick"}
    columns = ["", "running total 1", "running total 2"]
    import_data(book, data, mapping=ColumnMapping("", 1, columns, whole_file))
    assert list_results(book) == [(2, 100, 250, None)]


def test_other_sheets_are_reported_and_can_be_chosen(book):
    data = make_workbook(LAYOUTS["level"][0], Later=LAYOUTS["no railroad"][0], Empty="")
    assert [each for each in import_data(book, data).remarks if "sheet" in each] == [
        "The sheet “Later” is not read, only “Sheet”."
    ]
    import_data(book, data, mapping=ColumnMapping("Later"))
    assert list_results(book)[1:] == [TOTALS_RESULT]


def test_workbook_template_has_the_same_examples(book):
    report = import_data(book, workbook.build_template())
    assert (report.games, join_remarks(report).count("example from the template")) == (0, 2)


def make_zip(name, data):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return saved.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: make_zip("xl/a.xml", bytes(source.MAX_FILE_BYTES + 1)), "measured uncompressed"),
        (lambda: make_zip("notes.txt", "hello"), "spreadsheet cannot be read"),
        (
            lambda: make_workbook(make_csv(HAND_HEADER, "Ruth,180,=SUM(A1),20,140")),
            "“meld 1” must be a whole",
        ),
        (lambda: '{"games":[' + "{}," * 16_000_000, "100,000 games at most"),
        (lambda: '{"games":[[' + "0," * 20_000_000, "far larger than any game"),
        (lambda: PLAYERS_HEADER + "\n" + "," * 49_000_000, "Row 2 .* far too long"),
        (lambda: PLAYERS_HEADER + "\n" * 49_000_000, "2,000,000 rows at most"),
        (lambda: json.dumps({"games": [make_game_json()] * 100_001}), "100,000 games at most"),
        (
            lambda: make_csv(f"{PLAYERS_HEADER},total 1,total 2", *["1,2"] * 100_001),
            "100,000 games at most",
        ),
        (lambda: "date,team 1,team 2,total 1,total 2\n2025-04-13,A & B,C,1,2", "same number"),
    ],
)
def test_oversized_or_malformed_file_is_rejected_before_any_game_is_read(book, make, cause):
    read = []
    with pytest.raises(InputError, match=cause):
        import_data(book, make(), progress=read.append)
    assert read == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("names", ["Zoë,Müller,José,Åsa", "🦉,李明,Иван,Łukasz", "É,Ñ,½,£"])
def test_names_survive_every_encoding(book, encoding, names):
    mark = "" if encoding == "utf-8" else "\ufeff"
    import_data(
        book, f"{mark}{PLAYERS_HEADER},total 1,total 2\n2025-04-13,{names},1,2".encode(encoding)
    )
    (stored,) = queries.iter_games(book, GameFilter())
    assert stored.game.players == tuple(names.split(","))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_unsupported_encoding_is_rejected(book, encoding):
    with pytest.raises(InputError, match="UTF-8 CSV"):
        import_data(book, f"{PLAYERS_HEADER},total 1,total 2\n{PLAYER_CELLS},1,2".encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("note", ["cost 5€", "Zoë’s “day”", "½", "naïve – café"])
def test_single_non_ascii_character_is_decoded_correctly(book, encoding, note):
    import_data(
        book,
        f"{PLAYERS_HEADER},total 1,total 2,game note\n{PLAYER_CELLS},1,2,{note}".encode(encoding),
    )
    (stored,) = queries.iter_games(book, GameFilter())
    assert stored.game.note == note


def test_typographic_minus_is_read_as_a_minus(book):
    import_data(book, f"{PLAYERS_HEADER},total 1,total 2\n{PLAYER_CELLS},−150,620".encode())
    (stored,) = queries.iter_games(book, GameFilter())
    assert stored.sheet.now.totals == (-150, 620)


@pytest.mark.parametrize("fixed_in_the_file", [False, True])
@pytest.mark.parametrize("new_name", ["Ruthie", "Pat"])
def test_reimport_adds_nothing_after_a_rename_or_a_merge(book, new_name, fixed_in_the_file):
    twins = f"{PLAYERS_HEADER},total 1,total 2\n{PLAYER_CELLS},720,640\n{PLAYER_CELLS},720,640\n"
    import_data(book, twins + f"{PLAYER_CELLS.replace('Ruth', 'Pat')},1,2")
    if new_name == "Pat":
        renaming.merge_players(book, keep="Pat", remove="Ruth")
    else:
        renaming.rename_player(book, "Ruth", new_name)
    again = twins + f"{PLAYER_CELLS.replace('Ruth', 'Pat')},1,2\n{PLAYER_CELLS},720,640"
    report = import_data(book, again.replace("Ruth", new_name) if fixed_in_the_file else again)
    assert [line.status for line in report.lines] == ["already here"] * 3 + ["new"]


TEAMS_HEADER = "date,team 1,team 2,total 1,total 2"
TEAM_CELLS = "2025-04-13,Ruth & Max,Nick & Sue"


@pytest.mark.parametrize("headings", ["game_id,hand_id", "Game number,Round number"])
def test_numbered_hands_are_one_game_under_other_headings(book, headings):
    rows = [f"7,{n},{TEAM_CELLS},{50 * n},120" for n in range(1, 5)]
    import_data(book, "\n".join([f"{headings},date,team 1,team 2,score 1,score 2", *rows]))
    assert list_results(book) == [(4, 500, 480, 0)]


@pytest.mark.parametrize(("second_game", "count"), [(TEAM_CELLS, 2), (",,", 4)])
def test_rows_about_the_games_are_left_out_unless_blanks_repeat_the_row_above(
    book, second_game, count
):
    games = f"{TEAM_CELLS},700,500,\n{second_game},300,900,"
    report = import_data(book, f"{TEAMS_HEADER},note\n{games}\n,,,500,700,Mean\n,,,700,900,Best")
    assert report.games == count
    assert join_remarks(report).count("has no date and no players") == 4 - count


@pytest.mark.parametrize(
    ("house", "total", "may_win"),
    [("", 1500, True), ("", 1490, False), ('"{""both_out"":""higher""}"', 1500, False)],
)
def test_bidder_who_reached_game_can_win_with_the_lower_total(book, house, total, may_win):
    row = f"{TEAM_CELLS},{total},1600,Max,partnership,{house}"
    text = f"{TEAMS_HEADER},winner,rules,house rules\n{row}"
    if may_win:
        assert "the winner is not ahead" in join_remarks(import_data(book, text))
        assert list_results(book) == [(0, total, 1600, 0)]
    else:
        with pytest.raises(InputError, match="“winner” must be the team that wins"):
            import_data(book, text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f'{TEAMS_HEADER}\n2025-04-13,"Ruth, Max","Nick, Sue",1,2', "“&”.* not “Ruth, Max”"),
        (f"date,team 1,team 2,result\n{TEAM_CELLS},900 to 700", "“900 to 700” has two.*own column"),
        (f"{TEAMS_HEADER}\n{TEAM_CELLS},900-700,", "“900-700”. Each side needs its own column"),
        ("date player1 player2 total1 total2\n2025-04-13 Al Jo 1 2", "spaces will not do"),
    ],
)
def test_cells_that_need_splitting_are_refused_with_the_fix(book, text, why):
    with pytest.raises(InputError, match=why):
        import_data(book, text)


def test_mistakes_in_several_games_and_hands_are_listed_at_once(book):
    text = make_csv(HAND_HEADER, "Ruth,18O,80,20,140", MADE_HAND, "Al,180,80,20,140")
    with pytest.raises(InputError) as refusal:
        import_data(book, f"{text}\n2025-14-13,Ruth,Nick,Max,Sue,{MADE_HAND}")
    places = [line.partition(" must")[0] for line in str(refusal.value).splitlines()]
    assert places == ["Row 2: “bid”", "Row 4: “bidder”", "Row 5: “date”"]
    assert list_results(book) == []


def test_no_mistake_hides_another_in_its_row_or_its_game(book):
    rows = [
        "1,2025-14-13,Ruth,Nick,Max,Sue,Ruth,18O,8O,20,140",
        "1,,,,,,Ruth,180,80,2O,140",
        f"2,{PLAYER_CELLS},Ruth,180,80,20,300",
        "2,,,,,,Ruth,180,80,20,140,surplus",
        "2,,,,,,Ruth,180,80,20,301",
        "2,,Ruht,,,,Ruth,180,80,20,140",
    ]
    with pytest.raises(InputError) as refusal:
        import_data(book, "\n".join([f"game,{HAND_HEADER}", *rows]))
    found = [
        re.match(r"Row (\d+):? (“.*?”)?", line).groups() for line in str(refusal.value).split("\n")
    ]
    assert found == [
        *(("2", "“date”"), ("2", "“bid”"), ("2", "“meld 1”"), ("3", "“meld 2”")),
        *(("4", None), ("5", None), ("6", None), ("7", "“player 1”")),
    ]


@pytest.mark.parametrize("date", ["", "2025-14-13", "1025-03-04", "3/4/25"])
def test_missing_wrong_or_ambiguous_date_hides_no_mistake_in_its_game(book, date):
    text = f"{HAND_HEADER}\n{date},Ruth,Nick,Max,Sue,Al,180,80,20,140"
    with pytest.raises(InputError, match=r"^Row 2.*date.*\nRow 2: “bidder” must"):
        import_data(book, text)
    assert list_results(book) == []


def test_short_year_is_remarked_on_once_for_each_century(book):
    dates = ("12/29/26", "12/30/26", "1/1/27", "1/13/28")
    rows = (f"{date},Ruth & Max,Nick & Sue,910,810" for date in dates)
    lines = import_data(book, "\n".join([TEAMS_HEADER, *rows])).lines
    assert [line.date for line in lines if "is read as" in line.remark] == [
        "2026-12-29",
        "1927-01-01",
    ]


def test_only_the_first_fifty_mistakes_are_listed(book):
    with pytest.raises(
        InputError, match=r"\nRow 51: [^\n]*\nThere are more mistakes below these.$"
    ):
        import_data(book, "\n".join([TEAMS_HEADER, *[f"{TEAM_CELLS},many,1"] * 80]))


def test_template_examples_are_left_out_and_games_typed_below_are_kept(book):
    report = import_data(book, "\n".join([*TEMPLATE, f"3,{PLAYER_CELLS},,,,,,,,,700,500"]))
    assert list_results(book) == [(0, 700, 500, 0)]
    assert join_remarks(report).count("starts an example from the template") == 2


def test_new_player_is_counted_once_however_capitalized(book):
    games = f"{TEAM_CELLS},700,500\n{TEAM_CELLS.upper()},300,900"
    report = import_data(book, f"{TEAMS_HEADER}\n{games}")
    assert report.new_players == dict.fromkeys(["Ruth", "Nick", "Max", "Sue"], 2)


def test_backup_that_was_cut_off_anywhere_is_called_incomplete(book):
    game = make_game_json({"passed": True}, players=["Zoë", "Al, Jr.", "Max", "Sue"], start=[-5, 0])
    text = json.dumps({"format": 1, "games": [game]})
    for length in range(1, len(text)):
        with pytest.raises(InputError, match="This file is incomplete"):
            import_data(book, text[:length])
