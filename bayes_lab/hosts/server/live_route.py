"""The WebSocket that carries one browser's edits and frames."""

import asyncio
from contextlib import suppress

from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from bayes_lab.hosts.server.fair_queue import Account, FairQueue
from bayes_lab.hosts.server.network import public_root
from bayes_lab.stage.protocol import MAX_MESSAGE, Conversation

# The stage has at most nine under way.
MAX_UNANSWERED = 32
_COOLING_SECONDS = 1

queue = FairQueue()


class LiveSocket:
    """Only the newest message is answered. A browser sends nothing after a commit until it has the reply."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._conversation = Conversation(public_root())
        self._newest = ""
        self._unanswered = 0
        self._arrived = asyncio.Event()

    async def serve(self) -> None:
        await self._socket.accept()
        answering = asyncio.create_task(self._answer())
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                self._newest = message.get("text") or ""
                # Reading a long message takes time too.
                self._unanswered += 1 + len(self._newest) // MAX_MESSAGE
                if self._unanswered > MAX_UNANSWERED:
                    answering.cancel()
                    # Left unread for a while, the sender is held up and cannot come straight back.
                    await asyncio.sleep(_COOLING_SECONDS)
                    await self._socket.close(WS_1008_POLICY_VIOLATION, "too many messages without a reply")
                    return
                self._arrived.set()
        finally:
            answering.cancel()

    async def _answer(self) -> None:
        account = Account()
        with suppress(WebSocketDisconnect):
            while await self._arrived.wait():
                await self._socket.send_text(await queue.submit(account, self._reply))

    def _reply(self) -> str:
        self._arrived.clear()
        self._unanswered = 0
        return self._conversation.answer(self._newest)
