"""Reading a frame's HTML."""

import html
import re
from html.parser import HTMLParser


def tags(text):
    """The attributes of each element, in order."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda _, attributes: found.append(dict(attributes))
    parser.feed(text)
    return found


def words(text):
    return " ".join(html.unescape(re.sub("<.*?>", "", text)).split())


def readouts(text):
    """The name and the words of each live number, up to the first element that closes in it."""
    found = re.findall(r'data-readout="([^"]*)"[^>]*>(.*?)</(?:span|td|p|strong|h2)>', text)
    return {name: words(value) for name, value in found}


def headlines(text):
    """The name and the words of each number that is set as a headline figure, in order."""
    cells = re.findall(
        r'<div data-key="([^"]*)"><div class="name">.*?data-readout="\1">(.*?)</span></div>', text
    )
    return [(name, words(value)) for name, value in cells]
