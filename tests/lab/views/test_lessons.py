"""The lessons as one course."""

import re

import pytest

from bayes_lab.text.catalogue import LANGUAGES, catalogue
from bayes_lab.views import SITE

LESSONS = (*SITE.sections["lessons"], "thresholds", "error-bounds")


@pytest.mark.parametrize(
    ("slug", "following"),
    [
        ("minimum-error", "minimum-risk"),
        ("minimum-risk", "gaussian-cases"),
        ("gaussian-cases", "quadrics"),
        ("quadrics", "missing-and-noisy"),
        ("missing-and-noisy", "practice"),
        ("thresholds", "error-bounds"),
        ("error-bounds", "practice"),
    ],
)
def test_the_last_step_leads_on_in_the_same_language(client, slug, following):
    *_, earlier, last = SITE.page(slug).steps
    link = f'href="./{following}?lang=zh"'
    assert link in client(slug, f"step={last.key}&lang=zh").html.partition("</header>")[2]
    assert link not in client(slug, f"step={earlier.key}&lang=zh").html.partition("</header>")[2]


@pytest.mark.parametrize("slug", LESSONS)
def test_always_choosing_the_same_place_does_not_pass_a_lesson(slug):
    questions = [step.question for step in SITE.page(slug).steps if step.question]
    places = [question.options.index(question.right) for question in questions]
    assert len(places) >= 2
    assert max(map(places.count, places)) <= (len(places) + 1) // 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_step_on_the_parabola_does_not_name_it_before_asking(language):
    t = catalogue(language)
    for part in ("title", "body", "question"):
        assert t.plain("kinds.parabola") not in t(f"quadrics.parabola.{part}")


def test_chinese_has_one_word_for_the_gaussian_cases():
    t = catalogue("zh")
    assert [key for key in t.entries if re.search(r"情形 \d|三种情形", t(key))] == []
