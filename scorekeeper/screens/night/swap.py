"""The form that swaps two seats in a round, and the page that shows what a swap would do."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.night.models import Night, flatten_entrants
from scorekeeper.pinochle.night.swaps import list_repeated_partners, reseat_game, swap_entrants
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import summary
from scorekeeper.screens.night.organizer import format_table_numbers
from scorekeeper.screens.night.summary import join_names


def build_swap_page(stored: StoredNight, number: int) -> TemplateData:
    night, played = stored.night, stored.night.get_round(number)
    groups = {f"Table {n}": (*t.sides[0], *t.sides[1]) for n, t in enumerate(played.tables, 1)}
    groups["Sitting out"] = played.byes
    here = night.present if number == len(night.rounds) else night.participants
    others = tuple(name for name in flatten_entrants(here) if name not in played.people)
    groups["Not in this round (whoever they replace sits out)"] = others
    return TemplateData(
        round=number,
        seen=played.fingerprint,
        what="pairs" if night.has_fixed_pairs else "players",
        groups={title: _label_entrants(night, names) for title, names in groups.items() if names},
    )


def build_swap_preview(
    stored: StoredNight, number: int, names: list[str], games: Mapping[str, StoredGame]
) -> TemplateData | None:
    """Return the tables as a swap would leave them, or None if it has nothing to warn of."""
    old, new = stored.night, swap_entrants(stored.night, number, *names)
    before, after = old.get_round(number), new.get_round(number)
    changed = [n for n, table in enumerate(before.tables, 1) if table not in after.tables]
    begun = {game_id for game_id, found in games.items() if found.game.has_begun}
    warnings = _warn_of_repeated_partners(old, new, number)
    if scored := [n for n in changed if before.games[n - 1] in begun]:
        warnings.append(
            f"Play has started at {format_table_numbers(scored)}. The scores stay with the seats, "
            "and count for the people shown here. Undo will not reach earlier taps there."
        )
    for table in (table for table in after.tables if table.game in begun):
        game = games[table.game].game
        for sub in sorted({*game.substitutes} - {*reseat_game(game, table).substitutes}):
            warnings.append(f"{sub.player} will no longer be listed as a substitute in that game.")
    if dropped := [name for name in before.people if name not in after.people]:
        warnings.append(f"Nothing in this round will count for {join_words(dropped)}, who left.")
    seating = summary.build_round_seating(replace(stored, night=new), number)
    tables = [card for card in seating.tables if card.number in changed]
    byes = seating.byes if after.byes != before.byes else ""
    page = TemplateData(
        round=number,
        seen=before.fingerprint,
        names=names,
        warnings=warnings,
        seating=replace(seating, tables=tables, byes=byes),
    )
    return page if warnings else None


def _warn_of_repeated_partners(old: Night, new: Night, number: int) -> list[str]:
    already = set(map(frozenset, list_repeated_partners(old, number)))
    return [
        f"{join_words(side)} are also partners in round {other}."
        for side, other in list_repeated_partners(new, number).items()
        if frozenset(side) not in already
    ]


def _label_entrants(night: Night, names: tuple[str, ...]) -> dict[str, str]:
    return {entrant[0]: join_names(entrant) for entrant in night.list_entrants(names)}
