"""Random edits on two copies of a scorebook, with files sent both ways."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.book import games, identities, nights, queries, renaming, rounds
from scorekeeper.book.models import GameFilter
from scorekeeper.book.transfer.choices import ImportChoices, Resolution
from scorekeeper.book.transfer.importing import import_file
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.book.transfer.undoing import undo_import
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.night.models import RankBy
from tests.tools.files import export_bytes, send
from tests.tools.night_client import CLUB, NightClient
from tests.tools.samples import TODAY, make_hand

NIGHT = "club"
TAKEN = {ImportStatus.UPDATED, ImportStatus.REPLACED, ImportStatus.RESTORED}


class RandomEditor:
    def __init__(self, client, random):
        self.client, self.book, self.random = client, client.book, random

    def edit(self):
        edits = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        with suppress(InputError):
            self.random.choice([*edits, *[self.do_play] * 3])()

    def pick_game(self):
        stored = self.random.choice(list(queries.iter_games(self.book, GameFilter())))
        return self.client.get_game({"id": stored.game.id})

    def pick_names(self, count):
        return self.random.sample(
            [each.name for each in identities.load_identities(self.book)], count
        )

    def make_hand(self):
        """Return a hand that is like no other, so that it can be looked for."""
        return make_hand(0, 155, [100, 20], [150, 100], note=str(self.random.random()))

    def do_create(self):
        self.client.create_game(self.make_hand(), players=self.pick_names(4), date=TODAY)

    def do_play(self):
        game = self.pick_game()
        self.client.put_hand(game, len(game["hands"]) + 1, self.make_hand())

    def do_correct(self):
        self.client.put_hand(self.pick_game(), 1, self.make_hand())

    def do_remove_hand(self):
        game = self.pick_game()
        path = f"/api/games/{game['id']}/hands/{self.random.randint(1, len(game['hands']) or 1)}"
        self.client.api_client.delete(path, headers={"If-Match": f'"{game["version"]}"'})

    def do_stop(self):
        self.client.call_api("PATCH", f"/games/{self.pick_game()['id']}", {"stopped": True})

    def do_delete(self):
        if len(self.client.list_games()) > 1:
            games.delete_game(self.book, self.pick_game()["id"])

    def do_rename(self):
        renaming.rename_player(self.book, *self.pick_names(1), f"N{self.random.randrange(10**6)}")

    def do_merge(self):
        keep, remove = self.pick_names(2)
        renaming.merge_players(self.book, keep=keep, remove=remove)

    def do_reseat(self):
        game, name = self.pick_game(), f"S{self.random.randrange(10**6)}"
        self.client.post(game["url"] + "/names", wrong=game["players"][1], right=name)

    def do_change_present(self):
        names = self.pick_names(self.random.randint(4, 8))
        self.client.call_api("PUT", f"/nights/{NIGHT}/present", {"players": names})

    def do_change_ranking(self):
        rank_by = self.random.choice(list(RankBy))
        nights.change_night(self.book, NIGHT, lambda night: replace(night, rank_by=rank_by))

    def do_draw(self):
        drawn = len(nights.get_night(self.book, NIGHT).night.rounds)
        rounds.call_time(self.book, NIGHT, drawn)
        rounds.draw_round(self.book, NIGHT, drawn + 1)

    def do_swap(self):
        night = nights.get_night(self.book, NIGHT).night
        last = night.rounds[-1]
        names = self.random.sample(last.people, 2)
        rounds.swap_players(self.book, NIGHT, len(night.rounds), names, last.fingerprint)


def list_hands(client):
    backup = json.loads(export_bytes(client))
    everything = [*backup["games"], *backup["deleted_games"]]
    return {hand.get("note") for game in everything for hand in game["hands"]}


def find_linked_ids(ids, people):
    linked = {one for others in people if ids & {*others} for one in others}
    return ids if linked == ids else find_linked_ids(linked, people)


def describe(client, people):
    """Return the games and the night, with each player as any one of their ids."""
    known = {
        each.name: min(find_linked_ids({*each.ids}, people))
        for each in identities.load_identities(client.book)
    }
    found = (stored.game for stored in queries.iter_games(client.book, GameFilter()))
    night = nights.get_night(client.book, NIGHT).night.rename_players(known.get)
    summary = night.rounds, night.rank_by, {*night.present}
    return {game.id: game.rename_players(known.get).as_json() for game in found} | {NIGHT: summary}


def take_snapshot(client):
    backup = json.loads(export_bytes(client))
    return {
        key: sorted(map(str, value)) if "games" in key else value for key, value in backup.items()
    }


def import_as_previewed(source, target, choose):
    """Import with a choice for each line, and check that its preview and Undo both hold."""
    file, before, hands = export_bytes(source), take_snapshot(target), list_hands(target)
    preview = import_file(target.book, file, TODAY, dry_run=True)
    offered = [*preview.night_lines, *preview.lines]
    resolutions = {line.key: choose(line.status) for line in offered if line.key}
    choices = ImportChoices(update=True, resolutions=resolutions)
    assert take_snapshot(target) == before
    if import_id := import_file(target.book, file, TODAY, dry_run=False, choices=choices).import_id:
        assert undo_import(target.book, import_id).edited == []
        assert take_snapshot(target) == before
    preview = import_file(target.book, file, TODAY, dry_run=True)  # Undo has moved the versions
    offered = [*preview.night_lines, *preview.lines]
    chosen = dict(
        zip((line.key for line in offered if line.key), resolutions.values(), strict=True)
    )
    report = import_file(
        target.book, file, TODAY, dry_run=False, choices=replace(choices, resolutions=chosen)
    )
    for promised, done in zip(offered, [*report.night_lines, *report.lines], strict=True):
        if (
            promised.status is ImportStatus.NEWER
            or chosen.get(promised.key) is Resolution.TAKE_THEIRS
        ):
            assert done.status in TAKEN
        elif promised.status.is_conflict:
            assert done.status in (ImportStatus.SET_ASIDE, ImportStatus.KEPT)
        elif promised.status is not ImportStatus.WITH_NIGHT:
            assert done.status is promised.status
    assert list_hands(target) >= hands


@pytest.mark.parametrize("database_url", [None])
@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.slow) for n in range(6, 60))]
)
def test_copies_end_up_equal_and_no_hand_is_lost(client, remote, seed):
    random = Random(seed)
    NightClient(client, players=CLUB[:9], id=NIGHT, date=TODAY).draw(1)
    editors = [RandomEditor(each, random) for each in (client, remote)]
    editors[0].do_create()
    send(client, remote)

    def choose_at_random(status):
        is_taken = status is ImportStatus.DELETED or random.random() < 0.5
        return Resolution.TAKE_THEIRS if is_taken else Resolution.KEEP_OURS

    for _ in range(2):
        for _ in range(random.randint(4, 24)):
            random.choice(editors).edit()
        hands = list_hands(client) | list_hands(remote)
        import_as_previewed(remote, client, choose_at_random)
        import_as_previewed(client, remote, lambda _: Resolution.TAKE_THEIRS)
        send(remote, client, replace=True)  # what was restored there may have gone further
        people = [p.ids for each in (client, remote) for p in identities.load_identities(each.book)]
        assert describe(client, people) == describe(remote, people)
        assert list_hands(client) | list_hands(remote) >= hands
