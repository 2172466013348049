"""Studying on a phone."""

import pytest

from scripts.harness import settle, visit

WIDTH, HEIGHT = 390, 780
SCROLLING = """[...document.querySelectorAll('.working, .display')]
    .filter((part) => part.scrollWidth > part.clientWidth + 1).length"""


@pytest.fixture
def phone(new_page):
    return new_page(WIDTH, HEIGHT, is_mobile=True, has_touch=True, locale="zh-CN")


def in_view(page, selector):
    box = page.locator(selector).last.bounding_box()
    return box["y"] >= -1 and box["y"] + box["height"] <= HEIGHT + 1


@pytest.mark.parametrize(
    ("address", "control"),
    [
        ("minimum-risk?step=threshold", "input[type=range]"),
        ("missing-and-noisy?step=shapes", "input[type=range]"),
        ("missing-and-noisy?step=useless", ".question button"),
        ("playground", ".side input[type=range]"),
    ],
)
def test_the_plot_stays_in_view_with_the_last_control(server, phone, address, control):
    visit(phone, f"{server.url}/{address.removeprefix('playground')}")
    phone.locator(control).last.evaluate("(control) => control.scrollIntoView({block: 'end'})")
    assert in_view(phone, control)
    assert in_view(phone, ".figure[data-key=main]")


@pytest.mark.parametrize(
    "address", ["minimum-error?step=threshold", "minimum-error?step=plane", "missing-and-noisy?step=noise"]
)
def test_long_formulas_fit(server, phone, address):
    visit(phone, f"{server.url}/{address}")
    assert phone.evaluate(SCROLLING) == 0


def test_the_next_lesson_opens_at_its_top(server, phone):
    visit(phone, f"{server.url}/minimum-error?step=plane")
    phone.get_by_role("link", name="下一课").tap()
    phone.wait_for_selector(".lesson[data-page=minimum-risk]")
    settle(phone)
    assert in_view(phone, ".step-title")
