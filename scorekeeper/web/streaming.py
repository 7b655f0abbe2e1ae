"""Replies too long to hold in memory, and files to save."""

from collections.abc import Iterable, Iterator

from flask import Response, stream_with_context

CHUNK = 1 << 16


def streamed(pieces: Iterable[str], mimetype: str) -> Response:
    def chunks() -> Iterator[bytes]:
        held = bytearray()
        for piece in pieces:
            held += piece.encode()
            if len(held) >= CHUNK:
                yield bytes(held)
                held.clear()
        yield bytes(held)

    return Response(stream_with_context(chunks()), mimetype=mimetype)


def download(pieces: Iterable[str], name: str) -> Response:
    response = streamed(pieces, "text/csv" if name.endswith("csv") else "application/json")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
