"""Works out which of a scorebook's players a file's names stand for."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from scorekeeper.book.models import Identity
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.limits import MAX_NAME_LENGTH
from scorekeeper.pinochle.night.copies import add_missing_entrants
from scorekeeper.pinochle.night.models import Night
from scorekeeper.pinochle.seating import normalize_name

MAX_REMARKS = 20


class PlayerMatcher:
    """Matches people by a shared id, or else by name, or else by a former name.

    One person in the file may be several here, if they were merged only there.
    """

    def __init__(self, ours: Sequence[Identity], theirs: Sequence[Identity]) -> None:
        self._ours = {normalize_name(person.name): person for person in ours}
        self._theirs = {normalize_name(person.name): person for person in theirs}
        self._by_any_name = defaultdict(list)
        for person in ours:
            for key in person.name_keys:
                self._by_any_name[key].append(person.name)
        self._matches = dict(self._match_by_id())
        self._match_by_name()
        self._new_names: dict[str, str] = {}  # by the file's name
        self._renamed: dict[str, str] = {}
        self._table_names: dict[str, dict[str, str]] = {}  # by the game's id

    def rename_game(self, game: Game, here: Game | None) -> Game:
        """Return a game with the names that its players have here."""
        if game.substitutes:  # one who comes back may be spelled another way
            spellings: dict[str, str] = {}
            game = game.rename_players(lambda n: spellings.setdefault(normalize_name(n), n))
        preferred = here.all_players if here else ()
        names = self._choose_names(game.all_players, preferred, [game.all_players])
        at_night = names | self._table_names.get(game.id, {})
        if not here and len(set(at_night.values())) == len(at_night):
            names = at_night
        return game.rename_players(names.__getitem__)

    def rename_night(self, night: Night, here: Night | None) -> Night:
        """Return a night with the names that its players have here."""
        groups: list[Sequence[str]] = [draw.people for draw in night.rounds]
        groups += [night.all_players] if night.has_fixed_pairs else []
        preferred = [*chain(*here.present), *here.all_players] if here else []
        names = self._choose_names(night.all_players, preferred, groups)
        for _, _, table in night.iter_tables():
            self._table_names[table.game] = {name: names[name] for name in table.players}
        renamed = night.rename_players(names.__getitem__)
        if here is None or here.has_fixed_pairs or night.has_fixed_pairs:
            return renamed
        rounds = list(renamed.rounds)
        for n, (theirs, ours) in enumerate(zip(night.rounds, here.rounds, strict=False)):
            if theirs.games == ours.games and self._are_same_people(theirs.people, ours.people):
                rounds[n] = ours
        return add_missing_entrants(replace(renamed, rounds=tuple(rounds)), here)

    def is_new(self, name: str) -> bool:
        return normalize_name(name) not in self._ours

    def list_new_identities(self) -> dict[str, Identity]:
        """Return the file's identities of the people who are new, by their names here."""
        known = (key for key in self._new_names if key in self._theirs)
        return {self._new_names[key]: self._theirs[key] for key in known}

    def list_new_ids(self) -> dict[str, list[str]]:
        """Return the ids that only the file has for players who are here, by their names."""
        known = {public_id for person in self._ours.values() for public_id in person.ids}
        found = defaultdict[str, list[str]](list)
        for key, names in self._matches.items():
            for public_id in self._theirs[key].ids if names else ():
                if public_id not in known:
                    found[names[0]].append(public_id)
                    known.add(public_id)
        return found

    def list_remarks(self) -> list[str]:
        remarks = [
            f"The file’s {theirs} is not the {theirs} here, and is called {ours}."
            if self.is_new(ours)
            else f"The file’s {theirs} is called {ours} here."
            for theirs, ours in self._renamed.items()
        ]
        if more := len(remarks[MAX_REMARKS:]):
            return [*remarks[:MAX_REMARKS], f"And {more} more have other names here."]
        return remarks

    def _match_by_id(self) -> Iterator[tuple[str, list[str]]]:
        by_id = defaultdict(list)
        for person in self._ours.values():
            for public_id in person.ids:
                by_id[public_id].append(person.name)
        for key, person in self._theirs.items():
            names = dict.fromkeys(name for public_id in person.ids for name in by_id[public_id])
            if names:
                yield key, sorted(names, key=lambda name: normalize_name(name) != key)

    def _match_by_name(self) -> None:
        """Match the rest of the file's people, with players whom nobody else in it stands for."""
        taken = set(chain(*self._matches.values()))
        for key in self._theirs.keys() & self._ours.keys() - self._matches.keys():
            if (name := self._ours[key].name) not in taken:
                self._matches[key] = [name]
                taken.add(name)
        for key, person in self._theirs.items():
            if key not in self._matches:
                # A former name on both sides is not enough: two families may each have had a Mom.
                formerly = (
                    self._ours[old].name for old in sorted(person.name_keys & self._ours.keys())
                )
                names = [*self._by_any_name.get(key, ()), *formerly]
                self._matches[key] = [name for name in names if name not in taken][:1]
                taken.update(self._matches[key])

    def _list_candidates(self, name: str) -> list[str]:
        """Return the players here whom a name in the file may stand for, the likeliest first."""
        if (key := normalize_name(name)) in self._matches:
            return self._matches[key]
        return sorted(self._by_any_name.get(key, ()), key=lambda ours: normalize_name(ours) != key)

    def _are_same_people(self, theirs: Sequence[str], ours: Sequence[str]) -> bool:
        pairs = zip(theirs, ours, strict=False)
        return len(theirs) == len(ours) and all(b in self._list_candidates(a) for a, b in pairs)

    def _choose_names(
        self, names: Iterable[str], preferred: Sequence[str], groups: Iterable[Sequence[str]]
    ) -> dict[str, str]:
        """Return a name here for each. Those in one group stay apart, whoever was merged here."""
        chosen = {name: self._choose_name(name, preferred) for name in names}
        for group in groups:
            seated = set[str]()
            for name in sorted(group, key=lambda name: chosen[name] != name):
                if normalize_name(chosen[name]) in seated:
                    chosen[name] = self._choose_other_name(name, chosen.values())
                seated.add(normalize_name(chosen[name]))
        for theirs, ours in chosen.items():
            if theirs != ours and normalize_name(theirs) != normalize_name(ours):
                self._renamed.setdefault(theirs, ours)
        return chosen

    def _choose_other_name(self, name: str, taken: Collection[str]) -> str:
        """Return another player for someone whose own already has a seat, or else a new one."""
        others = (ours for ours in self._list_candidates(name) if ours not in taken)
        return next(others, None) or self._name_new_player(name)

    def _choose_name(self, name: str, preferred: Sequence[str]) -> str:
        if candidates := self._list_candidates(name):
            return next((ours for ours in preferred if ours in candidates), candidates[0])
        return self._name_new_player(name)

    def _name_new_player(self, name: str) -> str:
        if (key := normalize_name(name)) not in self._new_names:
            is_taken = key in self._ours
            free = _find_free_name(name, {*self._ours, *self._theirs}) if is_taken else name
            self._new_names[key] = free
        return self._new_names[key]


def _find_free_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name[: MAX_NAME_LENGTH - 5].strip()} {n}" for n in count(2))
    return next(free for free in chain([name], numbered) if normalize_name(free) not in taken)
