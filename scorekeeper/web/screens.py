"""Which screen a game shows, and what goes on it."""

from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue

from ..book import hands, queries, statistics
from ..book.kept import Kept
from ..pinochle import card_points, meld
from ..pinochle.entry.facts import Fact, describe, read_fact
from ..pinochle.entry.steps import next_fact
from ..pinochle.refusal import Conflict
from . import questions
from .access import book
from .chart import chart_of
from .hand_view import HandView


def page(screen: str, kept: Kept, message: str = "", /, **context: Any) -> str:
    return render_template(
        f"game/{screen}.html",
        kept=kept,
        game=kept.game,
        sheet=kept.sheet,
        takebacks=queries.undo_and_redo(book(), kept),
        message=message,
        **context,
    )


def as_it_stands(kept: Kept, message: str = "") -> str:
    game, current = kept.game, kept.sheet.current
    if current is None or game.put_aside:
        evening = statistics.gather(book(), queries.Filter(since=game.date, until=game.date))
        following = kept.row["rematch"] and queries.exists(book(), kept.row["rematch"])
        return page(
            "end", kept, message, evening=evening, chart=chart_of(kept), following=following
        )
    view = HandView(kept, current)
    fact = next_fact(game, view.row)
    if fact.name == "cards" and not view.row.hand.cards:
        pieces = meld.single_values(game.rules) if game.melds_in_play else {}
        return page("playing", kept, message, view=view, fact=fact, pieces=pieces)
    return question_page(view, fact, "", message)


def question_page(
    view: HandView, fact: Fact, by: str, message: str = "", typed: str | None = None
) -> str:
    question, pile = questions.ask(view.game, view.row, fact), None
    if by == "keypad" and question.layout == "numbers":
        question.layout = by
    elif by == "pile" and fact.name == "cards":
        question.layout, pile = by, _pile(view)
    context = {"view": view, "fact": fact, "question": question, "typed": typed, "pile": pile}
    return page("question", view.kept, message, **context)


def _pile(view: HandView) -> dict[str, Any]:
    rules = view.game.rules
    groups = card_points.counter_groups(rules)
    counts = {worth: request.args.get(f"of{worth}", 0, int) for worth in groups}
    return {
        "groups": [(w, r, card_points.in_deck(rules, r), counts[w]) for w, r in groups.items()],
        "last": "last" in request.args,
        "points": card_points.pile_points(rules, counts, "last" in request.args),
    }


def not_recorded(kept: Kept, said: hands.Tap, trouble: Exception) -> ResponseReturnValue:
    index = kept.index_of(said.hand)
    if index is None or isinstance(trouble, Conflict):
        return as_it_stands(kept, str(trouble)), 409
    view, fact = HandView(kept, index), read_fact(kept.game, said.fact)
    if isinstance(trouble, hands.Disagreement):
        theirs, mine = (describe(kept.game, fact, v) for v in (trouble.theirs, trouble.mine))
        about = questions.ask(kept.game, view.row, fact).heading
        context = {
            "fact": fact,
            "about": about,
            "theirs": theirs,
            "mine": mine,
            "value": trouble.mine,
        }
        return page("disagreement", kept, view=view, **context), 409
    return question_page(view, fact, request.form.get("by", ""), str(trouble), said.value), 422
