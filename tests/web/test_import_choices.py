"""What the user can decide on the import pages, and Undo."""

import html
import io
import re

import pytest

from scorekeeper.book import saved_rules
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.book.spreadsheet.test_reader import make_workbook
from tests.tools.client import ScorebookClient, extract_text, parse_form_values
from tests.tools.files import export_bytes, list_deleted, send
from tests.tools.night_client import CLUB, NightClient
from tests.tools.samples import FOUR_HANDS, TODAY

SHEET = "Wann;Wir;Ihr\n1998-03-04;100;200\n;110;210\nSchnitt;105;205\n"
TOTALS = ["date", "final 1", "final 2"]
TEAMS = {"heading_row": 1, "team 1": "Ruth & Max", "team 2": "Nick & Sue"}


def upload(client, file):
    return client.post("/import", file=(io.BytesIO(file), "evening.json"))


def list_choice_names(page):
    found = re.findall(r'type="(?:radio|checkbox)" name="([^"]+)"', page.text)
    return list(dict.fromkeys(found))


def list_totals(client):
    return [game["sheet"]["totals"] for game in client.list_games()[::-1]]


@pytest.fixture
def conflicting_file(app, client):
    remote = ScorebookClient(app, new_book=True)
    games = [client.create_game(*FOUR_HANDS) for _ in range(2)]
    send(client, remote)
    for game in games:
        remote.correct_fact(game, 2, "meld.0", 60)
    return export_bytes(remote)


def test_differing_hands_are_side_by_side_and_each_game_has_its_choice(client, conflicting_file):
    preview = upload(client, conflicting_file)
    row = "Hand 2: meld Ruth & Max: 40 Nick & Sue: 120 Ruth & Max: 60 Nick & Sue: 120 Totals"
    assert extract_text(preview).count(f"Here In the file {row}") == 2
    form = dict(zip(list_choice_names(preview), ("here", "file"), strict=True))
    assert "1 game replaced." in extract_text(client.post(preview.request.path, **form))
    assert (list_totals(client), len(list_deleted(client))) == ([[910, 810], [930, 810]], 2)


@pytest.mark.parametrize(("choice", "total"), [("here", 910), ("file", 930), ("both", 910)])
def test_one_choice_can_cover_every_game(client, conflicting_file, choice, total):
    client.post(upload(client, conflicting_file).request.path, all=choice)
    assert list_totals(client) == [[total, 810]] * 2


def test_deleted_game_is_offered_back(client):
    game = client.create_game(*FOUR_HANDS)
    file = export_bytes(client)
    client.post(game["url"] + "/delete")
    preview = upload(client, file)
    assert re.search("deleted here .* Restore this game", extract_text(preview))
    done = client.post(preview.request.path, **dict.fromkeys(list_choice_names(preview), "file"))
    assert ("1 game restored." in extract_text(done), list_totals(client)) == (True, [[910, 810]])


def test_nights_are_side_by_side_too(app, client):
    remote, night = ScorebookClient(app, new_book=True), NightClient(client, players=CLUB[:4])
    send(client, remote)
    night.enter_round_totals(1)
    NightClient(remote, night.id).set_present(players=CLUB[1:5])
    NightClient(remote, night.id).draw(1)
    text = extract_text(upload(client, export_bytes(remote)))
    assert "Present in only one copy Ruth Pat Round 1, table 1" in text
    assert re.search("out of the standings, into Deleted games: .* 655, .* -145", text)


def test_import_can_be_undone_from_its_result_or_later(client, conflicting_file):
    url = upload(client, conflicting_file).request.path
    link = re.search('href="([^"]+/undo)"', client.post(url, all="file").text)[1]
    assert link in client.get_page("/imports").text
    client.correct_fact(client.list_games()[0], 1, "meld.1", 80)
    asked = extract_text(client.get_page(link))
    assert re.search("Restores 1 game .* edited since the import.*Max 930, Nick & Sue 830", asked)
    assert "was left as it is" in extract_text(client.post(link))
    assert list_totals(client) == [[910, 810], [930, 830]]
    assert "Nothing else to undo" in extract_text(client.get_page(link))


def test_result_of_an_import_that_was_undone_says_so(client, conflicting_file):
    url = upload(client, conflicting_file).request.path
    link = re.search('href="([^"]+/undo)"', client.post(url, all="here").text)[1]
    assert "2 games put under Deleted games" in extract_text(client.get_page("/imports"))
    client.post(link)
    assert "The import was undone." in extract_text(client.get_page(url))
    assert "already been undone" in extract_text(client.post(link))


def import_sheet(client, text=SHEET, **answers):
    """Label the columns, uncheck the last row, and return the preview."""
    url = client.upload_text(text).request.path
    client.post(url + "/columns", **{"column": TOTALS, **TEAMS, **answers})
    form = parse_form_values(client.get_page(url + "/rows").text)
    return client.post(url + "/rows", **form | {"row": [2, 3]})


def test_answers_are_remembered_for_the_next_file_with_those_headings(client):
    preview = import_sheet(client, rules="partnership")
    assert "Row 4 is unchecked." in extract_text(preview)
    client.post(preview.request.path)
    longer = client.upload_text("Title\n" + SHEET.replace("Schnitt", "1998-03-05;7;8\nSchnitt"))
    assert re.search(
        "1 game to add.* used again.* Row 6 is unchecked.* rules: Partnership", extract_text(longer)
    )
    client.post(longer.request.path)
    assert list_totals(client) == [[100, 200], [110, 210], [7, 8]]
    other = ScorebookClient(client.app, new_book=True)
    assert "Label the columns" in extract_text(other.upload_text(SHEET))


def test_rows_below_an_unchecked_one_keep_its_date_and_players(client):
    rows = "1998-03-04,A,B,1,2\n1998-03-05,C,D,3,4\n,,,5,6\nAverage,,,3,4\n,,,7,8"
    url = client.upload_text(f"date,team 1,team 2,final 1,final 2,rules\n{rows}").request.path
    client.post(
        url + "/columns",
        heading_row=1,
        column=["date", "team 1", "team 2", "final 1", "final 2", ""],
        rules="colliers",
    )
    client.post(url + "/rows", listed="2 3 4 5 6", row=[2, 4, 6])
    client.post(url)
    found = [(game["date"], *game["players"], game["rules"]) for game in client.list_games()]
    assert found == [
        *[("1998-03-05", "C", "D", "colliers")] * 2,
        ("1998-03-04", "A", "B", "colliers"),
    ]


def test_rows_unchecked_on_one_page_stay_so_on_the_next(client):
    rows = "".join(f"{TODAY},A & B,C & D,{n * n},0\n" for n in range(150))
    url = client.upload_text(f"date,team 1,team 2,final 1,final 2\n{rows}").request.path + "/rows"
    form = parse_form_values(client.get_page(url).text)
    second = client.post(url, **form | {"row": list(range(3, 102)), "show": ""})
    assert "Row 102" in extract_text(second)
    form = parse_form_values(second.text) | {"row": list(range(102, 151))}
    assert "Rows 2 and 151 are unchecked." in extract_text(client.post(url, **form))


@pytest.mark.parametrize(
    ("choice", "key", "value"), [("ones:partnership", "scale", 1), ("house:Ours", "hands", 6)]
)
def test_any_rules_can_be_chosen(client, choice, key, value):
    saved_rules.save_rules(client.book, "Ours", parse_rules(None, {"hands": 6}))
    url = import_sheet(client, rules=choice).request.path
    assert (
        html.unescape(parse_form_values(client.get_page(url + "/columns").text)["rules"]) == choice
    )
    client.post(url)
    assert [game["house_rules"][key] for game in client.list_games()] == [value] * 2


@pytest.mark.parametrize(("choice", "kept"), [("file", []), ("both", [[100, 200], [110, 210]])])
def test_same_file_with_other_answers_offers_to_replace_the_earlier_games(client, choice, kept):
    client.post(import_sheet(client).request.path)
    preview = import_sheet(client, column=["date", "hand score 1", "hand score 2"])
    assert "gave 2 games that you still have. Now it gives 1 game" in extract_text(preview)
    done = client.post(preview.request.path, **dict.fromkeys(list_choice_names(preview), choice))
    assert list_totals(client) == [*kept, [210, 410]]
    client.post(re.search('href="([^"]+/undo)"', done.text)[1])
    assert (list_totals(client), list_deleted(client)) == ([[100, 200], [110, 210]], [])


def test_undo_does_not_bring_an_earlier_reading_back_beside_an_edited_game(client):
    client.post(import_sheet(client).request.path)
    preview = import_sheet(client, column=["date", "hand score 1", "hand score 2"])
    done = client.post(preview.request.path, **dict.fromkeys(list_choice_names(preview), "file"))
    client.put_hand(client.list_games()[0], 1, {"scores": [101, 200]})
    client.post(re.search('href="([^"]+/undo)"', done.text)[1])
    assert list_totals(client) == [[211, 410]]


def test_another_worksheet_can_be_labeled_and_is_remembered(client):
    games = "Wann,Wir,Ihr\n1998-03-04,100,200"
    url = upload(client, make_workbook("Just,notes", Games=games)).request.path
    assert "Wir 100" in extract_text(client.get_page(url + "/columns?sheet=Games"))
    client.post(url + "/columns", sheet="Games", column=TOTALS, **TEAMS)
    client.post(url)
    longer = make_workbook("Just,notes", Games=f"{games}\n1998-03-05,1O,2")
    assert "Row 3: “Wir” must be a whole number" in extract_text(upload(client, longer))


def test_doubt_about_the_order_of_dates_is_raised_once(client):
    rows = "".join(f"3/{day}/87,A & B,C & D,900,{day}\n" for day in (4, 5, 6))
    page = client.upload_text(f"date,team 1,team 2,total 1,total 2\n{rows}")
    assert extract_text(page).count("nothing else in the file settles it") == 1
