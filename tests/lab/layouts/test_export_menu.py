import pytest

from bayes_lab.scene.label_edits import TypeLabels


@pytest.mark.parametrize("field", ["title", "feature1", "class0", "region1", "axis_1"])
def test_an_overlong_label_is_refused(client, field):
    assert client().send(TypeLabels({field: "x" * 81}))["code"] == "text_too_long"


def test_an_exercise_exports_its_plot_but_has_no_labels_to_edit(client):
    user = client("practice", "step=conic")
    user.send({"op": "Show", "name": "menu", "value": "download"})
    assert 'data-export="pdf"' in user.html
    assert "export_labels" not in user.html
