"""The least a Flask server can do, on the product's server and SQLite settings."""

import socket
import sys

import sqlalchemy as sa
from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from waitress.server import create_server

from scorekeeper.cli.serve import SERVER

app = Flask("baseline")
app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{sys.argv[1]}/baseline.sqlite3"
db = SQLAlchemy(app)
bare = Flask("bare")
bare.add_url_rule("/bare", "bare", lambda: "1")


class Row(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    value = db.Column(db.Text)


@app.post("/commit")
def commit():
    db.session.add(Row(value="70"))
    db.session.commit()
    return "1"


def enable_durable_commits(connection, _):
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")


with app.app_context():
    sa.event.listen(db.engine, "connect", enable_durable_commits)
    db.create_all()
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
create_server({"bare": bare, "commit": app}[sys.argv[2]], sockets=[listener], **SERVER).run()
