import asyncio

import pytest
from starlette.responses import PlainTextResponse

from bayes_lab.hosts.server.gate import Gate

PUBLIC = "https://lab.example"


def answer(origins, route, **headers):
    """The status and the words with which the gate, or the app behind it, answers a method and a path."""
    sent = []

    async def send(message):
        sent.append(message)

    method, path = route.split()
    scope = {"type": "websocket"} if method == "WS" else {"type": "http", "method": method}
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    hosts = ["localhost", "127.0.0.1", *(origin.removeprefix("https://") for origin in origins)]
    gate = Gate(PlainTextResponse("in"), hosts, origins)
    asyncio.run(gate(scope | {"path": path, "headers": pairs}, None, send))
    return sent[0]["status"], sent[1]["body"].decode()


@pytest.mark.parametrize("route", ["POST /_stage/job", "WS /_stage/live", "WS /_stcore/stream"])
@pytest.mark.parametrize(
    ("host", "origin", "by_default", "when_public"),
    [
        ("127.0.0.1:8501", "http://127.0.0.1:8501", 200, 200),
        ("lab.example", PUBLIC, 400, 200),
        ("127.0.0.1:8501", PUBLIC, 403, 200),
        ("bayes_lab", PUBLIC, 400, 200),
        ("10.0.0.7:8501", PUBLIC, 400, 200),
        ("bayes_lab", "http://bayes_lab", 400, 403),
        ("rebound.example", "http://rebound.example", 400, 400),
        ("127.0.0.1.rebound.example", PUBLIC, 400, 400),
        ("127.0.0.1:8501", "https://other.example", 403, 403),
        ("127.0.0.1:8501", "https://lab.example:8443", 403, 403),
        ("127.0.0.1:8501", "null", 403, 403),
    ],
)
def test_only_the_apps_own_names_and_pages_get_in(route, host, origin, by_default, when_public):
    for origins, expected in ([], by_default), ([PUBLIC], when_public):
        status, words = answer(origins, route, host=host, origin=origin)
        assert status == expected
        assert words == "in" if status == 200 else "--public-url" in words


def test_a_refusal_is_in_the_browsers_language():
    _, words = answer([], "GET /", host="lab.example", accept_language="fr;q=0.9, zh-CN;q=0.8")
    assert "不接受地址 lab.example" in words
