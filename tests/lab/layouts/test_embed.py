import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest

from bayes_lab.views import SITE
from tests.lab.states import AWKWARD

ROOT = "https://example.edu/bayes/"
LINK_MENU = {"op": "Show", "name": "menu", "value": "link"}


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: found.append((name, dict(attributes)))
    parser.feed(html)
    return found


def copied_frame(user):
    user.send(LINK_MENU, root=ROOT)
    _, code = (given["data-link"] for _, given in tags(user.html) if "data-link" in given)
    ((name, attributes),) = tags(code)
    assert name == "iframe"
    return attributes


def controls(user):
    return re.findall(r'class="control" data-key="(\w+)"', user.html)


def test_the_code_opens_this_scene_and_keeps_a_users_title_as_text(client):
    author = client(query="preset=reject&lang=zh")
    author.send({"op": "TypeLabels", "value": {"title": AWKWARD["title"]}})
    frame = copied_frame(author)
    assert frame["title"] == f"{AWKWARD['title']} · Bayes Lab"
    assert frame["src"].startswith(ROOT)
    assert "iframe" not in dict(tags(author.html))
    reader = client(query=urlsplit(frame["src"]).query)
    assert reader.state == author.state | {"embed": True, "ui": {}}


def test_the_author_chooses_among_the_embeds_controls_and_presenter_mode_shares_the_choice(client):
    author = client()
    author.send(LINK_MENU)
    author.send({"op": "Unfold", "name": "embed"})
    offered = re.findall(r"ChooseControl.*?name&#34;:&#34;(\w+)", author.html)
    assert offered == ["numbers", "priors", "case", "classes", "losses", "probe", "layers", "formulas"]
    assert 'class="formulas"' not in client(query="embed=1").html

    author.send({"op": "ChooseControl", "shown": ["losses"], "name": "formulas"})
    reader = client(query=urlsplit(copied_frame(author)["src"]).query)
    assert controls(reader) == ["losses"]
    assert 'class="formulas"' in reader.html
    author.send({"op": "Present"})
    assert controls(author) == ["losses"]


@pytest.mark.parametrize("slug", SITE.slugs)
def test_every_step_embeds_with_no_header_no_keys_and_no_way_to_another_page(client, slug):
    for step in SITE.page(slug).steps:
        reader = client.answered(slug, step, "embed=1&present=1")
        assert "refusal" not in reader.reply
        assert not reader.state["present"]
        assert 'class="presenter embed"' in reader.html
        assert re.findall("masthead|aria-keyshortcuts|data-visit", reader.html) == []


def test_reset_goes_back_to_the_authors_scene_and_the_full_app_opens_on_the_readers(client):
    query = "embed=1&preset=three-classes"
    reader = client(query=query)
    start = reader.state
    reader.send({"op": "Zoom", "scale": 2}, root=ROOT)
    assert reader.state != start
    (link,) = (given for name, given in tags(reader.html) if name == "a")
    assert client(query=urlsplit(link["href"]).query).state == reader.state | {"embed": False}
    assert reader.send(arrival={"query": query, "afresh": True})["state"] == start


def test_a_hidden_boundary_can_be_revealed(client):
    assert "HideBoundary" in client(query="embed=1&veil=1").html
    assert "HideBoundary" not in client(query="embed=1").html


def test_a_reader_who_answers_wrongly_is_told_so_and_why(client):
    user = client("minimum-error", "step=rare&embed=1")
    user.send({"op": "Answer", "option": "likely"})
    assert 'class="verdict"' in user.html
    assert "6.95" in user.html
