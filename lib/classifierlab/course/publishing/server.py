"""Shows a built site on this computer alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote

from ...material import PACKAGED, Course

HOST, PORT = "127.0.0.1", 8000


class Handler(SimpleHTTPRequestHandler):
    server: "Server"
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}

    def send_head(self) -> BinaryIO | None:
        if self.path.startswith(self.server.prefix):
            return super().send_head()
        self.send_response(302)
        self.send_header("Location", self.server.prefix + self.path.lstrip("/"))
        self.end_headers()
        return None

    def translate_path(self, path: str) -> str:
        return super().translate_path(path.removeprefix(self.server.prefix))

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # the browser asks whether there has been a new build
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    """A browser keeps a reader's progress by the site's address, so each course is under its own name."""

    def __init__(self, site: Path, name: str, port: int) -> None:
        super().__init__((HOST, port), partial(Handler, directory=str(site.expanduser())))
        self.prefix = f"/{quote(name)}/"
        self.address = f"http://{HOST}:{self.server_address[1]}{self.prefix}"

    def handle_error(self, *_: Any) -> None:
        """A browser that leaves a page drops its connections, which is no error."""


def listening(course: Course, site: Path, port: int) -> Server:
    try:
        return Server(site, "classifierlab" if course.folder == PACKAGED else course.folder.name, port)
    except (OSError, OverflowError) as error:
        raise ValueError(f"Port {port} cannot be used ({error}). Name another, as in --serve 8001.") from None
