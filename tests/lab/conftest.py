import json

import msgspec
import pytest

from bayes_lab.stage.protocol import Conversation


class Client:
    """Talks to the stage as a browser does, and keeps the whole of the last frame."""

    def __init__(self, page="playground", query="", languages=(), deck=()):
        self.page = page
        self.deck = deck
        self.conversation = Conversation()
        self.state = None
        self._pieces = []
        self.send(arrival={"query": query, "languages": list(languages)})

    @classmethod
    def answered(cls, slug, step, query=""):
        """On a step whose question, if it has one, has been answered rightly."""
        answer = f"&answer={step.question.right}" if step.question else ""
        return cls(slug, f"step={step.key}{answer}&{query}")

    def send(self, edit=None, **fields):
        message = {"id": 1, "page": self.page, "state": self.state, "deck": self.deck, "edit": edit, **fields}
        self.reply = json.loads(self.conversation.answer(msgspec.json.encode(message).decode()))
        self.state = self.reply.get("state", self.state)
        self.deck = self.reply.get("deck", self.deck)
        self.page = (self.state or {}).get("page", self.page)
        patch = self.reply.get("html", {})
        if isinstance(patch, str):
            self._pieces = patch.split("<")
        else:
            for index, piece in patch.items():
                self._pieces[int(index)] = piece
        return self.reply

    @property
    def html(self):
        return "<".join(self._pieces)

    def readout(self, name):
        after = self.html.split(f'data-readout="{name}">')[1]
        return min((after.split(end)[0] for end in ("</span>", "</td>", "</p>")), key=len).replace(
            "\xa0", " "
        )


@pytest.fixture
def client():
    return Client
