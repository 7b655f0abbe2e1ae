"""Links for other devices."""

from urllib.parse import urlsplit

from flask import current_app, request


def for_others(path: str, host: str | None = None) -> str:
    """A link that works from another device, even when this page is open on the computer itself."""
    here = urlsplit(request.host_url)
    port = here.port
    if not here.hostname:  # reached by a name that is not valid in a link, such as moms_pc
        port = int(request.environ["SERVER_PORT"])
    if host is None and here.hostname in (None, "localhost", "127.0.0.1", "::1", "0.0.0.0"):
        host = current_app.config.get("HOME_HOST")
    if not host:
        return f"{here.scheme}://{here.netloc}{path}" if here.hostname else path
    host = f"[{host}]" if ":" in host else host
    return f"{here.scheme}://{host}{f':{port}' if port else ''}{path}"
