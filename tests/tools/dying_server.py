"""The program, but it kills itself at the write to the database that the file `fuse` counts to."""

import os
import signal
from pathlib import Path

import sqlalchemy as sa

from scorekeeper.cli import main

FUSE = Path(os.environ["FUSE"])


@sa.event.listens_for(sa.Engine, "after_cursor_execute")
def count_down(_connection, _cursor, statement, *_):
    if statement.startswith(("INSERT", "UPDATE", "DELETE")) and FUSE.exists():
        if (left := int(FUSE.read_text()) - 1) == 0:
            FUSE.unlink()
            os.kill(os.getpid(), signal.SIGKILL)
        FUSE.write_text(str(left))


if __name__ == "__main__":
    main()
