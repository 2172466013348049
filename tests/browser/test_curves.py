from scripts.harness import centre_of, drag, settle, visit


def readout(page, name):
    return float(page.locator(f"[data-readout={name}]").inner_text().strip("%\xa0"))


def test_the_operating_point_and_the_threshold_follow_each_other(server, page):
    visit(page, f"{server.url}/thresholds")
    threshold = centre_of(page, "[data-handle=threshold]")[0]
    drag(page, "operating", 90, -60)
    assert centre_of(page, "[data-handle=threshold]")[0] < threshold - 20
    height, hits = centre_of(page, "[data-handle=operating]")[1], readout(page, "hit")
    page.locator("[data-handle=threshold]").press("Shift+ArrowRight")
    settle(page)
    assert centre_of(page, "[data-handle=operating]")[1] > height + 10
    assert readout(page, "hit") < hits


def test_one_button_finds_the_minimax_rule(server, page):
    visit(page, f"{server.url}/thresholds?step=minimax")
    drag(page, "mean-1", 20, 10)
    page.get_by_role("button", name="Level the line").click()
    settle(page)
    assert readout(page, "worst-risk") == readout(page, "minimax-risk")


def test_the_number_of_features_can_be_dragged_and_stepped(server, page):
    visit(page, f"{server.url}/error-bounds?step=slopes")
    errors = [readout(page, "error")]
    drag(page, "count", -80, 0)
    errors.append(readout(page, "error"))
    page.get_by_role("slider", name="Features").press("ArrowLeft")
    settle(page)
    assert errors[0] < errors[1] < readout(page, "error")
