"""A game away from the hand in play: its menu, its whole sheet and its details."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import FieldList, Form, SelectChoice, SelectField, StringField, TextAreaField
from wtforms.widgets import DateInput

from ...book import games, players, queries
from ...pinochle.refusal import Refused
from ..access import book
from ..chart import chart_of
from ..forms import NumberField, require_valid
from ..hand_view import HandView

routes = Blueprint("game_menu", __name__, url_prefix="/games/<game_id>")


class DetailsForm(Form):
    players = FieldList(StringField(), max_entries=4)
    first_dealer = SelectField("First dealer", coerce=int)
    goal = NumberField()
    date = StringField("Date", widget=DateInput())
    note = TextAreaField("Note")

    def said(self) -> dict[str, object]:
        return {
            **{str(seat): field.data for seat, field in enumerate(self.players)},
            "first_dealer": self.first_dealer.data,
            "goal": self.goal.value,
            "date": self.date.data,
            "note": self.note.data or "",
        }


@routes.get("/menu")
def menu(game_id: str) -> str:
    kept = queries.get(book(), game_id)
    view = None if kept.sheet.current is None else HandView(kept, kept.sheet.current)
    return render_template("game/menu.html", kept=kept, game=kept.game, view=view)


@routes.get("/sheet")
def sheet(game_id: str) -> str:
    kept = queries.get(book(), game_id)
    return render_template("game/sheet.html", kept=kept, game=kept.game, chart=chart_of(kept))


@routes.route("/details", methods=["GET", "POST"])
def details(game_id: str) -> ResponseReturnValue:
    kept, message = queries.get(book(), game_id), ""
    game = kept.game
    form = DetailsForm(request.form, game, goal=game.rules.target or game.rules.hands)
    form.first_dealer.choices = [SelectChoice(str(n), name) for n, name in enumerate(game.players)]
    # Only what was altered on this form is saved, so it cannot undo another phone's change.
    shown = {key: request.form.get(f"was-{key}", str(value)) for key, value in form.said().items()}
    if request.method == "POST":
        try:
            require_valid(form)
            altered = {
                key: value
                for key, value in form.said().items()
                if str(value) != request.form.get(f"was-{key}")
            }
            games.change_details(book(), game_id, altered)
            return redirect(url_for("play.game", game_id=game_id), 303)
        except Refused as refusal:
            message = str(refusal)
    context = {"game": game, "form": form, "shown": shown, "known": players.remembered(book())}
    return render_template("game/details.html", message=message, **context), 422 if message else 200


@routes.post("/state")
def state(game_id: str) -> ResponseReturnValue:
    then = url_for("play.game", game_id=game_id)
    match request.form.get("to"):
        case "aside":
            games.put_aside(book(), game_id, True)
            then = url_for("home.home")
        case "playing":
            games.put_aside(book(), game_id, False)
        case "deleted":
            games.set_deleted(book(), game_id, True)
            then = url_for("history.deleted")
        case "kept":
            games.set_deleted(book(), game_id, False)
        case _:
            abort(400, "That is not something a game can be.")
    return redirect(then, 303)
