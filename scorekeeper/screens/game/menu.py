"""What can be done with a game away from the hand in play."""

from scorekeeper.pinochle.entry.record import Record
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.game.hand_view import in_play
from scorekeeper.screens.kinds import get_words


def menu(record: Record, night_id: str | None = None) -> TemplateData:
    game, view = record.game, in_play(record)
    return TemplateData(
        game_id=game.id,
        this_hand=view.facts_link if view else None,
        details=f"{'Target' if game.rules.target else 'More hands'}, first dealer, date and note",
        ending="Stop here, or award the game" if view else "Award the game to a side",
        may_put_aside=view is not None and not game.put_aside,
        calculator=get_words(game.rules).calculator_label,
        night_id=night_id,
    )
