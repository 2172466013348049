from playwright.sync_api import expect

from scripts.harness import drag, settle, visit


def readout(page, name):
    return page.locator(f"[data-readout={name}]")


def test_homework_is_typed_worked_and_carried_to_the_playground(server, page):
    visit(page, f"{server.url}/minimum-risk?step=calculator")
    page.get_by_role("button", name="Add a class").click()
    settle(page)
    typed = {"likelihood2": "0.6", "prior0": "1/2", "prior1": "1/4", "prior2": "1/4", "02": "0", "12": "9"}
    for name, text in typed.items():
        page.locator(f'#homework [name="{name}"]').fill(text)
    page.keyboard.press("Enter")
    # The posteriors are 2/7, 2/7 and 3/7, so the risks are 12/7 and 29/7.
    expect(readout(page, "decision")).to_have_text("α1")
    expect(page.locator(".formulas")).to_contain_text("297≈4.143")
    page.get_by_role("link", name="Open in the playground").click()
    expect(readout(page, "conditional-risk-0")).to_have_text("1.7143")


def test_the_posterior_follows_the_line_before_it_is_released(server, page):
    visit(page, f"{server.url}/missing-and-noisy?step=line")
    before = readout(page, "posterior-0").inner_text()
    drag(page, "reading", 0, -60, release=False)
    expect(readout(page, "posterior-0")).not_to_have_text(before)
    page.mouse.up()
    settle(page)
    assert float(readout(page, "posterior-0").inner_text()) < float(before)


def test_a_change_to_one_strip_leaves_the_plane_drawn(server, page):
    visit(page, f"{server.url}/missing-and-noisy?step=shapes")
    plane = page.locator(".subplot.xy .trace")
    before = plane.count()
    page.get_by_role("button", name="Laplace").click()
    expect(page.locator(".formulas")).to_contain_text("exp")
    settle(page)
    assert plane.count() == before > 0
