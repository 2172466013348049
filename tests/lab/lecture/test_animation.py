import pytest

from bayes_lab.board.context import Context
from bayes_lab.views import SITE
from tests.lab.states import animations, states_of


@pytest.mark.parametrize("slug", SITE.slugs)
def test_every_animation_of_every_step_changes_the_scene(slug):
    found = [(state, animation) for state in states_of(slug) for animation in animations(state)]
    assert found
    for state, animation in found:
        assert animation.label.striptags(), (state.step, animation.key)
        first, *_, last = animation.states(Context(SITE, state), 3)
        assert first != last, (state.step, animation.key)
