"""A loopback host that serves a site as GitHub Pages does, over a line of a chosen speed."""

import gzip
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

_COMPRESSED = (".html", ".js", ".css", ".json", ".wasm", ".svg")
_PACKET = 1 << 15


@dataclass
class Line:
    """Shared by all of a browser's connections. ``sent`` counts the bytes of bodies."""

    port: int = 0
    bits_a_second: float = float("inf")
    sent: int = 0
    _free_at: float = 0

    def carry(self, size: int) -> float:
        """The seconds until so many more bytes will have gone through."""
        now = time.monotonic()
        self.sent += size
        # A little credit, for the time that sleeping overshoots.
        self._free_at = max(self._free_at, now - 0.01) + 8 * size / self.bits_a_second
        return max(0, self._free_at - now)


@contextmanager
def static_host(folder: Path) -> Iterator[Line]:
    line, turn = Line(), threading.Lock()
    paths = (path for path in folder.rglob("*") if path.is_file())
    bodies = {
        path: gzip.compress(path.read_bytes(), 5) if path.suffix in _COMPRESSED else path.read_bytes()
        for path in paths
    }

    class Handler(SimpleHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            self.directory = str(folder)
            name = self.translate_path(self.path)
            path = Path(name, "index.html") if name.endswith("/") else Path(name)
            if path not in bodies:
                super().do_GET()
                return
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Length", str(len(bodies[path])))
            self.send_header("Cache-Control", "max-age=600")
            if path.suffix in _COMPRESSED:
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            with suppress(ConnectionError):
                for start in range(0, len(bodies[path]), _PACKET):
                    packet = bodies[path][start : start + _PACKET]
                    with turn:
                        wait = line.carry(len(packet))
                    time.sleep(wait)
                    self.wfile.write(packet)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as host:
        line.port = host.server_address[1]
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield line
        host.shutdown()
