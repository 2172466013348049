"""Every step and preset of every page."""

import pytest

from bayes_lab.views import SITE


def places():
    for slug in SITE.slugs:
        page = SITE.page(slug)
        for step in page.steps:
            yield slug, f"step={step.key}"
            if step.question:
                yield slug, f"step={step.key}&answer={step.question.right}"
        for name, scene in page.presets.items():
            step = next(step for step in page.steps if step.accepts(scene))
            yield slug, f"step={step.key}&preset={name}"


everywhere = pytest.mark.parametrize(("slug", "query"), list(places()))
