"""What each of format 1's parameters becomes."""

import json

import pytest

from bayes_core import InputError
from bayes_lab.scene.link import from_json, to_json, to_link
from bayes_lab.scene.presets import PRESETS
from bayes_lab.views import SITE

PLAIN = PRESETS["three-classes"]
# Every name that a page of format 1 read.
NAMES = [
    *("pair", "draws", "threshold", "whitening", "view", "feature", "noise", "shape", "false_alarm"),
    *("actual", "exponent", "count", "correlation", "scored", "x0", "y0", "x1", "y1", "likelihood_0"),
    *("example", "table", "x", "y", "label", "classes", "model", "truth"),
]


def opened(**parameters):
    old = json.loads(to_json(PLAIN)) | {"version": 1, "parameters": parameters}
    return from_json(json.dumps(old).encode())


def settings(slug, scene):
    return SITE.page(slug).settings.of(scene)


@pytest.mark.parametrize(
    ("slug", "name", "old", "new"),
    [
        ("missing-and-noisy", "noise", 7, 1),
        ("missing-and-noisy", "noise", -7, 0),
        ("missing-and-noisy", "feature", 5, 1),
        ("missing-and-noisy", "shape", 1, "uniform"),
        ("missing-and-noisy", "shape", 9, "laplace"),
        ("gaussian-cases", "whitening", 1.5, 1),
        ("thresholds", "false_alarm", -1, 0),
        ("error-bounds", "count", 0, 1),
        ("error-bounds", "count", 17, 17),
        ("error-bounds", "count", 1e9, 50),
        ("error-bounds", "correlation", 1, 0.99),
        ("playground", "draws", 99, 6),
    ],
)
def test_a_parameter_is_held_to_its_range_as_it_was_when_shown(slug, name, old, new):
    assert getattr(settings(slug, opened(**{name: old})), name) == new


@pytest.mark.parametrize("value", [-1e11, -1, 0, 0.5, 1, 3, 1e11])
@pytest.mark.parametrize("name", NAMES)
def test_no_number_that_format_1_took_is_refused_by_a_page(name, value):
    scene = opened(**{name: value})
    assert scene.settings or name in ("pair", "view")
    for slug in SITE.slugs:
        settings(slug, scene)


@pytest.mark.parametrize(
    ("digits", "pair"), [(12, (1, 2)), (2, (0, 2)), (21, (0, 1)), (13, (0, 1)), (-5, (0, 1)), (1e9, (0, 1))]
)
def test_the_pair_comes_from_its_digits_if_they_name_two_actions_in_order(digits, pair):
    assert opened(pair=digits).pair == pair


def test_a_parameter_that_no_page_read_is_left_out():
    assert opened(nosie=0.5) == PLAIN


def test_another_pages_parameter_changes_nothing_here_and_waits_for_that_page(client):
    scene = opened(noise=0.4, exponent=0.2)
    user, plain = (client(query=f"scene={to_link(each)}") for each in (scene, PLAIN))
    assert "refusal" not in user.reply
    assert user.reply["plots"] == plain.reply["plots"]
    assert user.state["scene"]["settings"] == {
        "missing-and-noisy": {"noise": 0.4},
        "error-bounds": {"exponent": 0.2},
    }


def test_a_tables_numbers_become_names_and_its_mask_a_list():
    scene = opened(example=1, x=2, y=3, label=4, classes=0b101 + 2**35, model=2, view=2, truth=3)
    own = settings("your-data", scene)
    assert (own.example, own.upload, own.x, own.y, own.label) == ("iris", None, 2, 3, 4)
    assert (own.classes, own.model, own.view, own.truth) == ((0, 2, 35), "diagonal", "learning", "table")
    assert scene.camera is None


def test_an_upload_keeps_its_number_and_an_empty_mask_chooses_no_class():
    own = settings("your-data", opened(table=2**32 - 1, x=0, classes=0))
    assert (own.upload, own.classes) == (2**32 - 1, ())


def test_a_view_without_columns_is_the_view_of_a_quadric():
    assert (opened(view=1).camera, opened(view=1).settings) == ((1, 0, 0), {})
    assert [opened(view=view).camera for view in (0, 2)] == [None, (0, -1, 0)]


def test_likelihoods_and_the_ends_of_a_line_are_gathered():
    assert settings("minimum-risk", opened(likelihood_0=0.2, likelihood_1=-1)).likelihoods == (0.2, 0)
    line = settings("practice", opened(x0=1, y0=2, y1=3, scored=1))
    assert (line.first, line.second, line.scored) == ((1, 2), (2.5, 3), True)


def test_a_parameter_that_is_no_number_is_refused():
    with pytest.raises(InputError, match="parameters"):
        opened(noise="loud")
