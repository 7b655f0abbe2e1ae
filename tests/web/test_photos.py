"""Reading cards from a photo, in the API and for the calculator."""

import io
import struct
import subprocess
import sys

import pytest
from PIL import ExifTags, Image

from scorekeeper.photo import reader
from scorekeeper.photo.corners import CardRead
from scorekeeper.photo.model import MODEL_PATH
from scorekeeper.photo.reader import decode_photo
from scorekeeper.pinochle.cards import Card, Rank, Suit
from scorekeeper.screens.calculator.photo import build_photo_picks
from scorekeeper.web import photos
from tests.photo.test_corners import make_row
from tests.tools.photos import SCENES, list_pinochle_cards, read_scene

FAN = "fan-of-20"


@pytest.fixture
def database_url():
    """SQLite alone, since a photo touches no table."""


def send_photo(client, body):
    reply = client.api_client.post("/api/photo", data=body)
    return reply.status_code, reply.json


def read_cards(client, body):
    status, answer = send_photo(client, body)
    assert status == 200, answer
    return sorted(each["card"] for each in answer["cards"])


def encode(picture, kind="JPEG", **options):
    picture.save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


def open_scene(name):
    return Image.open(io.BytesIO(read_scene(name)))


@pytest.mark.parametrize("name", SCENES)
def test_each_card_from_nine_to_ace_is_read_once(client, name):
    assert read_cards(client, read_scene(name)) == list_pinochle_cards(name)


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda fan: encode(fan.convert("RGBA"), "PNG"), id="PNG"),
        pytest.param(lambda fan: encode(fan.quantize(), "PNG"), id="palette"),
        pytest.param(lambda fan: encode(fan.convert("CMYK")), id="CMYK"),
        pytest.param(lambda fan: encode(fan, progressive=True), id="progressive"),
        pytest.param(lambda fan: encode(fan.rotate(90, expand=True)), id="sideways"),
        pytest.param(lambda fan: encode(fan.resize((4032, 3024))), id="12 megapixels"),
    ],
)
def test_photo_gives_the_same_cards_however_it_is_saved(client, save):
    assert read_cards(client, save(open_scene(FAN))) == list_pinochle_cards(FAN)


def test_exif_orientation_is_honored(client):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 5  # mirrored too, since cards are read at any angle
    photo = encode(open_scene(FAN).transpose(Image.Transpose.TRANSPOSE), exif=exif)
    assert decode_photo(photo).size == (1024, 768)
    assert read_cards(client, photo) == list_pinochle_cards(FAN)


@pytest.mark.parametrize(
    "exif",
    [
        b"Exif\0\0garbage",
        # An orientation, then a resolution that is typed as text.
        b"Exif\0\0II*\0"
        + struct.pack("<IH" + "HHI4s" * 2 + "I", 8, 2, 274, 3, 1, b"\3", 282, 2, 3, b"72", 0),
    ],
)
def test_odd_exif_does_not_stop_a_photo(client, exif):
    assert read_cards(client, encode(open_scene(FAN), exif=exif)) == list_pinochle_cards(FAN)


def test_sixteen_bit_gray_keeps_its_shades():
    assert decode_photo(encode(Image.new("I;16", (9, 9), 0x8000), "PNG")).getpixel((0, 0))[0] == 128


def test_answer_says_which_cards_are_sure(client, monkeypatch):
    rows = [make_row("10S", 0, 0), make_row("JD", 30, 0, chance=0.7)]
    monkeypatch.setattr(reader, "run_model", lambda _: rows)
    cards = [{"card": "10S", "sure": True}, {"card": "JD", "sure": False}]
    assert send_photo(client, b"") == (200, {"cards": cards})


@pytest.mark.parametrize("size", [(640, 480), (1, 1), (5000, 1), (2, 3000)])
def test_blank_picture_has_no_cards(client, size):
    assert send_photo(client, encode(Image.new("RGB", size, "green"))) == (200, {"cards": []})


@pytest.mark.parametrize(
    ("make", "status", "cause"),
    [
        (lambda: b"", 422, "not a JPEG or PNG"),
        (lambda: b'{"cards": "AS"}', 422, "not a JPEG or PNG"),
        (lambda: encode(open_scene(FAN), "GIF"), 422, "not a JPEG or PNG"),
        (lambda: read_scene(FAN)[:9000], 422, "incomplete or damaged"),
        (lambda: encode(open_scene(FAN), "PNG")[:9000], 422, "incomplete or damaged"),
        (lambda: encode(Image.new("L", (8000, 6300))), 413, "50 megapixels"),
        (lambda: encode(Image.new("L", (4000, 3300)), progressive=True), 413, "13 for a PNG"),
        (lambda: encode(Image.new("1", (4000, 3300)), "PNG"), 413, "13 for a PNG"),
        (lambda: encode(Image.new("1", (10_000, 10_000)), "PNG"), 413, "13 for a PNG"),
        (lambda: encode(Image.new("1", (20_000, 10_000)), "PNG"), 413, "13 for a PNG"),
        (lambda: bytes(photos.MAX_PHOTO_BYTES + 1), 413, "40 MB"),
    ],
)
def test_refusal_names_its_cause(client, make, status, cause):
    refused, answer = send_photo(client, make())
    assert (refused, cause in answer["error"]) == (status, True), answer


def test_only_photos_may_be_large(client):
    assert read_cards(client, read_scene(FAN) + bytes(2_000_000)) == list_pinochle_cards(FAN)
    assert client.api_client.post("/api/meld", data=bytes(2_000_000)).status_code == 413


@pytest.mark.parametrize("url", ["/api/photo", "/calculator/photo?max_cards=20"])
def test_browser_may_send_a_large_photo_too(client, url):
    photo, headers = read_scene(FAN) + bytes(2_000_000), {"X-CSRFToken": client.token}
    reply = client.phone.post(url, data=photo, headers=headers, content_type="image/jpeg")
    assert reply.status_code == 200


def test_photo_is_neither_stored_nor_logged(app, client, caplog):
    def read_files():
        folder = app.config["SETTINGS"].folder
        return {path: path.read_bytes() for path in folder.rglob("*.*") if "-shm" not in path.name}

    before = read_files()
    with caplog.at_level("INFO"):
        assert read_cards(client, read_scene(FAN))
    assert (read_files(), caplog.text) == (before, "")


def test_without_the_extra_the_button_is_hidden_and_the_api_says_how_to_install(
    client, monkeypatch
):
    assert "Take a photo" in client.get_page("/calculator").text
    monkeypatch.setattr(photos, "is_photo_extra_installed", lambda: False)
    assert "Take a photo" not in client.get_page("/calculator").text
    status, answer = send_photo(client, read_scene(FAN))
    assert (status, answer["error"].endswith('pip install -e ".[photo]"')) == (501, True)


WATCH_IMPORTS = """
import os, pathlib, sys
from scorekeeper.web.app import build_app
from scorekeeper.web.photos import is_photo_extra_installed
from scorekeeper.web.settings import Settings

def print_setting(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))

sys.addaudithook(print_setting)
build_app(Settings(pathlib.Path(sys.argv[1])))
print(is_photo_extra_installed(), {"onnxruntime", "numpy", "PIL"} & set(sys.modules))
import scorekeeper.photo.reader
"""


def test_runtime_is_not_loaded_at_start_and_never_with_telemetry(tmp_path, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    printed = subprocess.check_output([sys.executable, "-c", WATCH_IMPORTS, tmp_path], text=True)
    assert printed.splitlines() == ["True set()", "1"]
    sources = MODEL_PATH.parents[1].rglob("*.py")
    assert [path.name for path in sources if b"import onnxruntime" in path.read_bytes()] == [
        "reader.py"
    ]


def test_model_is_within_its_size():
    assert MODEL_PATH.stat().st_size <= 3_000_000


@pytest.mark.parametrize(
    ("sure", "doubtful", "news"),
    [
        (0, 0, "No cards found. Show each card’s corner"),
        (12, 0, "Found 12 cards. Check them below."),
        (2, 1, "Found 3 cards. Not sure of the nine of clubs: tap if wrong."),
        (2, 3, "Found 5 cards. Tap any marked “?” that is wrong."),
        (12, 1, "Found 13 cards, but a hand holds only 12."),
    ],
)
def test_news(sure, doubtful, news):
    read = [CardRead(Card(Rank.NINE, Suit.CLUBS), False)] * doubtful
    picks = build_photo_picks(read + [CardRead(Card(Rank.ACE, Suit.SPADES), True)] * sure, 12)
    assert picks["news"].startswith(news)
    assert picks["cards"].split() == ["AS"] * sure + ["9C"] * doubtful
