import pytest

from scripts.harness import centre_of, settle, visit

EYE = "document.querySelector('.js-plotly-plot')._fullLayout.scene._scene.getCamera().eye"


def test_the_keyboard_steps_through_the_parabola(server, page):
    visit(page, f"{server.url}/quadrics?step=parabola&answer=opens&lang=en")
    slider = page.locator("[data-key=variance] input[type=range]")
    for key, kind in [("ArrowRight", "ellipse"), ("ArrowLeft", "parabola"), ("ArrowLeft", "hyperbola")]:
        slider.press(key)
        settle(page)
        assert f"Boundary: {kind}" in page.locator(".formulas").inner_text()


def test_a_surface_turns_keeps_its_view_and_can_be_set_square(server, page):
    visit(page, f"{server.url}/quadrics?step=space&lang=en")
    start, (x, y) = page.evaluate(EYE), centre_of(page, ".plot")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 120, y, steps=3)
    page.mouse.up()
    settle(page)
    turned = page.evaluate(EYE)
    assert turned != pytest.approx(start, abs=0.01)

    page.locator("[data-kind=sphere]").click()
    settle(page)
    assert page.locator("[data-readout=kind]").text_content() == "sphere"
    assert page.evaluate(EYE) == pytest.approx(turned, abs=0.01)

    page.locator("[data-key=view] button").nth(1).click()
    settle(page)
    assert page.evaluate(EYE)["y"] == pytest.approx(0, abs=0.01)
