import pytest


@pytest.mark.parametrize("features", [1, 2])
def test_a_ghost_stays_where_the_boundary_was(client, features):
    user = client()
    user.send({"op": "SetFeatures", "count": features})
    pinned = user.send({"op": "PinGhost"})["plots"]["main"]["figure"]["data"]
    moved = client(query=user.send({"op": "SetPrior", "index": 0, "value": 0.9})["query"]).reply
    before, after = (
        {trace.get("name"): trace["x"] for trace in data}
        for data in (pinned, moved["plots"]["main"]["figure"]["data"])
    )
    assert before["ghost"] == before["boundary"] == after["ghost"] != after["boundary"]


@pytest.mark.parametrize("features", [1, 2])
def test_a_hidden_boundary_leaves_no_region_to_give_it_away(client, features):
    user = client()
    user.send({"op": "SetFeatures", "count": features})
    shown = client(query=user.reply["query"]).reply["plots"]["main"]["figure"]["data"]
    hidden = user.send({"op": "HideBoundary"})["plots"]["main"]["figure"]["data"]
    assert any("fill" in trace for trace in shown)
    assert not any("fill" in trace or trace.get("name") == "boundary" for trace in hidden)
