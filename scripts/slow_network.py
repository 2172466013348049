"""A loopback relay that delays everything, as a crowded wireless network would."""

import queue
import socket
import socketserver
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def delayed(port: int, round_trip: float) -> Iterator[str]:
    """Gives the URL at which the server on ``port`` answers ``round_trip`` seconds late."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as upstream:
                back = threading.Thread(
                    target=_carry, args=(upstream, self.request, round_trip / 2), daemon=True
                )
                back.start()
                _carry(self.request, upstream, round_trip / 2)
                back.join()

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{relay.server_address[1]}"
        relay.shutdown()


def _carry(source: socket.socket, sink: socket.socket, delay: float) -> None:
    under_way: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()

    def read() -> None:
        with suppress(OSError):
            while data := source.recv(1 << 20):
                under_way.put((time.monotonic() + delay, data))
        under_way.put((0, b""))

    threading.Thread(target=read, daemon=True).start()
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        while (packet := under_way.get())[1]:
            time.sleep(max(0, packet[0] - time.monotonic()))
            sink.sendall(packet[1])
        sink.shutdown(socket.SHUT_WR)
