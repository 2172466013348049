import base64
import json
import zlib

import numpy as np
import pytest

from bayes_core import Gaussian, InputError, Problem
from bayes_lab.scene.build import scene_of
from bayes_lab.scene.link import MAX_LINK, from_json, from_link, to_json, to_link
from bayes_lab.scene.model import Labels
from bayes_lab.scene.presets import PRESETS

SCENE = PRESETS["three-classes"]


def code_of(function, argument):
    with pytest.raises(InputError) as refusal:
        function(argument)
    return refusal.value.code


@pytest.mark.parametrize("name", PRESETS)
def test_a_link_gives_back_the_same_scene(name):
    assert from_link(to_link(PRESETS[name])) == PRESETS[name]


def test_the_largest_scene_fits_in_a_link():
    rng = np.random.default_rng(0)

    def words(length):
        return "".join(map(chr, rng.integers(0x20000, 0x2A000, length)))

    classes = [Gaussian(rng.normal(size=3), np.cov(rng.normal(size=(3, 9)))) for _ in range(8)]
    scene = scene_of(
        Problem(classes, rng.dirichlet(np.ones(8)), rng.normal(size=(9, 8))),
        tied=False,
        names=[words(32) for _ in range(8)],
        action_names=[words(32) for _ in range(9)],
        labels=Labels(words(80), tuple(words(80) for _ in range(3)), tuple(words(32) for _ in range(9))),
    )
    assert len(to_link(scene)) < MAX_LINK
    assert from_link(to_link(scene)) == scene


def test_no_damage_to_a_link_passes_for_another_scene():
    link = to_link(SCENE)
    for place in range(len(link) - 1):
        assert code_of(from_link, link[:place]) in ("link_cut", "link_damaged")
        try:
            opened = from_link(link[:place] + "AB"[link[place] == "A"] + link[place + 1 :])
        except InputError:
            continue
        assert opened == SCENE


def test_oversized_links_are_refused_unopened():
    assert code_of(from_link, "A" * 10_000) == "link_too_long"
    assert (
        code_of(from_link, base64.urlsafe_b64encode(zlib.compress(b" " * 5_000_000)).decode())
        == "scene_too_large"
    )


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda scene: scene.update(version=3, novelty=True), "scene_newer"),
        (lambda scene: scene.update(case=1), "case_mismatch"),
        (lambda scene: scene.update(probe=[1]), "feature_count"),
        (lambda scene: scene.update(window={"x": [1, 1]}), "window_order"),
        (lambda scene: scene["classes"][0].update(prior=0.9), "prior_sum"),
        (lambda scene: scene["classes"][0].update(cov=[[1, 2], [2, 1]]), "indefinite"),
        (lambda scene: scene["classes"][0].update(colour='#000000"><b>'), "malformed"),
        (lambda scene: scene["classes"][0].update(mean=[1e300, 0]), "too_large"),
        (lambda scene: scene["actions"][0].update(loss=[1]), "not_numbers"),
    ],
)
def test_an_invalid_scene_is_refused_with_its_cause(change, code):
    scene = json.loads(to_json(SCENE))
    change(scene)
    assert code_of(from_json, json.dumps(scene).encode()) == code
