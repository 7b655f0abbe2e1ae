import pytest

from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.validation.name_lists import typed_pairs, typed_players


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
    ],
)
def test_a_list_is_read_however_it_was_pasted(typed):
    assert typed_players(typed) == ["Ruth", "Mary Ann", "Sandy"]


@pytest.mark.parametrize("line", ["Smith, John", "John\tSmith", "Ruth & Max", "Ruth and Max"])
@pytest.mark.parametrize("before", ["", "Sue\n"])
def test_a_line_that_may_be_two_people_is_named(before, line):
    with pytest.raises(Refused, match=f"“{' '.join(line.split())}” could be one person or more"):
        typed_players(before + line)


@pytest.mark.parametrize("between", [" & ", "&", " and ", ", ", "\t", "/", " + "])
def test_a_pair_is_read_however_it_was_joined(between):
    typed = f"1. Sandy{between}Mary Ann\n\n2. Al{between}Jo\n"
    assert typed_pairs(typed) == [["Sandy", "Mary Ann"], ["Al", "Jo"]]


@pytest.mark.parametrize("line", ["Ruth", "Ruth &", "Ruth & Max & Sue", "Ruth, Max, Sue"])
def test_a_line_that_is_not_one_pair_is_named(line):
    with pytest.raises(Refused, match=f"“{line}” is not one pair"):
        typed_pairs(f"Al & Jo\n{line}")
