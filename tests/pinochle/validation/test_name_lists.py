import pytest

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.validation.name_lists import parse_pair_list, parse_player_list


@pytest.mark.parametrize(
    "typed",
    [
        "Ruth\nMary Ann\nSandy",
        "\r\n Ruth \r\n\r\nMary Ann\t\r\nSandy\r\n",
        "Ruth,\nMary Ann,\nSandy",
        "Ruth, Mary Ann,Sandy,",
        "Ruth, Mary Ann and Sandy",
        "Ruth, Mary Ann, and Sandy",
        "Ruth; Mary Ann; Sandy",
        "Ruth\tMary Ann\tSandy",
        "1. Ruth\n2) Mary Ann\n3\tSandy",
        "1 Ruth\n2 Mary Ann\n3 Sandy",
        "\ufeff- Ruth\n• Mary Ann\n* Sandy",
        "1 - Ruth\n2 – Mary Ann\n3-Sandy",
        "(1) Ruth\n(2)Mary Ann\n[3] Sandy\n(4)",
        "#1 Ruth\n# 2. Mary Ann\n#3: Sandy",
        "● Ruth\n\uf0b7\tMary Ann\n✔️ Sandy",
        "[x] Ruth\n- [ ] Mary Ann\nSandy ✓",
        "\u20601.\u2060 \u2060Ruth\n\u200eMary Ann\u2060\n3️⃣ San\u00addy",
        "Playing Friday:\nRuth\nMary Ann\n\nComing late:\nSandy",
        "Playing Friday: Ruth, Mary Ann and Sandy",
        "Playing Friday: Ruth\nMary Ann\nSandy",
        "*Playing Friday at 7:00:*\na) Ruth\n🔹 Mary Ann [x]\n+ Sandy",
        "1. Ruth, 2. Mary Ann, 3. Sandy",
    ],
)
def test_player_list_accepts_varied_separators(typed):
    assert parse_player_list(typed).entrants == [("Ruth",), ("Mary Ann",), ("Sandy",)]


def test_names_that_only_look_like_markers_are_kept():
    names = ["2Pac", "Al (Sr.)", "Mary-Jo", "🦉", "O’Brien", "Ed 2", "مه\u200cناز"]
    found = parse_player_list("\n".join(names))
    assert (found.entrants, found.has_markers, found.headings) == ([(n,) for n in names], False, [])


@pytest.mark.parametrize("name", ["Mary & Jo", "1 Al", "- Ed", "Smith, John", "Bo:"])
def test_known_names_in_a_pair_are_taken_as_they_are(name):
    found = parse_pair_list(f"{name} & Max\nSue & {name}", [name, "Max", "Sue"])
    assert found.entrants == [(name, "Max"), ("Sue", name)]


@pytest.mark.parametrize("line", ["Smith, John", "John\tSmith", "Ruth & Max", "Ruth and Max"])
@pytest.mark.parametrize("before", ["", "Sue\n"])
def test_line_that_may_be_two_people_is_rejected(before, line):
    with pytest.raises(InputError, match=f"“{' '.join(line.split())}” could be one person or more"):
        parse_player_list(before + line)


@pytest.mark.parametrize("between", [" & ", "&", " and ", ", ", "\t", "/", " + ", " - "])
def test_pair_list_accepts_varied_separators(between):
    typed = f"1. Sandy{between}Mary Ann\n\nTeam 2: Al{between}Jo\n"
    assert parse_pair_list(typed).entrants == [("Sandy", "Mary Ann"), ("Al", "Jo")]


@pytest.mark.parametrize("line", ["Ruth", "Ruth &", "Ruth & Max & Sue", "Ruth, Max, Sue"])
def test_line_that_is_not_one_pair_is_rejected(line):
    with pytest.raises(InputError, match=f"“{line}” is not a pair"):
        parse_pair_list(f"Al & Jo\n{line}")
