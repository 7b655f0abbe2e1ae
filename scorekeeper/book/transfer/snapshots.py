"""Games and nights as the record of an import keeps them: with players' ids in place of names."""

from scorekeeper.book.models import PlayerIds
from scorekeeper.book.players import Played
from scorekeeper.book.serialization import JsonObject, PlayerNames
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.night.models import Night
from scorekeeper.pinochle.validation.games import parse_game
from scorekeeper.pinochle.validation.nights import parse_night


def take_snapshot(played: Game | Night, ids: PlayerIds) -> JsonObject:
    return played.rename_players(lambda name: str(ids[name])).as_json()


def load_game_snapshot(snapshot: JsonObject, names: PlayerNames) -> Game:
    return _put_names_back(parse_game(snapshot, "", restoring=True), names)


def load_night_snapshot(snapshot: JsonObject, names: PlayerNames) -> Night:
    return _put_names_back(parse_night(snapshot, "", restoring=True), names)


def _put_names_back(played: Played, names: PlayerNames) -> Played:
    return played.rename_players(lambda player_id: names[int(player_id)])
