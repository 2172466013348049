import csv
import gc
import html
import io
import re
import weakref
from urllib.parse import parse_qs

import msgspec
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm
from sklearn.datasets import load_digits, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from bayes_core import InputError, evaluate, fit
from bayes_lab.board.context import Context
from bayes_lab.board.jobs import File, Progress
from bayes_lab.board.page_edits import Restore, SetSetting
from bayes_lab.lecture.overlays import PinGhost
from bayes_lab.scene.class_edits import SetPrior
from bayes_lab.scene.edit import Edit
from bayes_lab.scene.link import from_link, to_link
from bayes_lab.scene.loss_edits import SetLoss
from bayes_lab.scene.presets import PRESETS
from bayes_lab.scene.state import State, StepWork
from bayes_lab.scene.ui_edits import Show, Unfold
from bayes_lab.views import SITE
from bayes_lab.views.your_data import learning
from bayes_lab.views.your_data.choice import TableSession
from bayes_lab.views.your_data.edits import (
    ChooseClasses,
    ChooseColumn,
    ChooseFeatures,
    ChooseModel,
    OpenExample,
    Refit,
)
from bayes_lab.views.your_data.jobs import (
    DownloadRows,
    DrawCurves,
    ForgetTables,
    RankPairs,
    ShowLearning,
    UploadTable,
)
from bayes_lab.views.your_data.sample import DRAWN, FOLDS, MODELS, Rule, Sample
from bayes_lab.views.your_data.study import study_of
from bayes_lab.views.your_data.uploads import HOURS, PER_OWNER, Upload, UploadStore


def state(tab):
    return msgspec.convert(tab.state, State)


def run(tab, job, file=None):
    reports = list(job.run(Context(SITE, state(tab)), file))
    for edit in reports:
        if isinstance(edit, Edit):
            assert "refusal" not in tab.send(edit)
    return reports


def upload(tab, frame):
    run(tab, UploadTable(), File("mine.csv", frame.to_csv(index=False).encode()))
    return tab


def download(tab):
    (file,) = run(tab, DownloadRows())
    return file.data


def words(tab):
    return html.unescape(re.sub("<[^>]+>", "", tab.html))


def percent(tab, name):
    return float(tab.readout(name).removesuffix(" %"))


def clouds(count=60, labels=("a", "b")):
    codes = np.arange(count) % len(labels)
    x = np.random.default_rng(2).normal(size=(count, 2)) + codes[:, None]
    return pd.DataFrame(
        {"mm": 40 + 3 * x[:, 0], "grams": 4000 + 500 * x[:, 1], "kind": np.array(labels)[codes]}
    )


@pytest.fixture
def tab(client):
    return client("your-data")


def test_it_opens_on_the_penguins_with_their_credit_and_every_row_accounted_for(tab):
    frame = study_of(state(tab)).dataset.table.frame.iloc[:, [1, 4, 0]].dropna()
    x, labels = frame.iloc[:, :2].to_numpy(), frame.iloc[:, 2].to_numpy()
    wrong = (QuadraticDiscriminantAnalysis().fit(x, labels).predict(x) != labels).sum()
    assert f"{wrong} of 342" in tab.readout("counts")
    assert percent(tab, "training") == round(100 * wrong / 342, 2)
    assert percent(tab, "error") == round(100 * evaluate(fit(x, labels)).error, 2)
    (rings,) = (t for t in tab.reply["plots"]["main"]["figure"]["data"] if t.get("name") == "misclassified")
    assert len(rings["x"]) == wrong
    assert "342 of 344 rows used · 2 without a value" in words(tab)
    assert "Kristen Gorman" in tab.html
    assert not state(tab).scene.window.equal


def test_cross_validation_agrees_with_scikit_learn_on_the_same_folds():
    x, y = load_wine(return_X_y=True)
    x, priors = x[:, [0, 1]], (1 / 3,) * 3
    sample = Sample("abc", [x[y == j].T for j in range(3)])
    rule = Rule(priors, tuple(map(tuple, 1 - np.eye(3))))
    # With equal priors, the scale of a shared covariance does not move the boundary.
    folds = PredefinedSplit(np.arange(len(y)) % FOLDS)
    wrong = (cross_val_predict(LinearDiscriminantAnalysis(priors=priors), x, y, cv=folds) != y).sum()
    assert sample.held_out("shared", rule) == wrong != sample.score("shared", rule).wrong


def test_the_four_models_side_by_side_are_the_four_shown_singly(tab):
    singly = []
    for model in MODELS:
        tab.send(ChooseModel(model))
        singly.append([tab.readout(kind) for kind in ("training", "held_out", "error")])
    reply = tab.send(SetSetting("view", "models"))
    assert len(reply["plots"]["main"]["axes"]) == 4
    assert [[tab.readout(f"models-{i}-{j}") for j in range(3)] for i in range(4)] == singly
    assert len({row[2] for row in singly}) == 4


def test_priors_and_losses_outlast_a_change_of_model_or_features_until_reset(tab):
    tab.send(SetPrior(0, 0.9))
    tab.send(SetLoss(0, 1, 5))
    for edit in (ChooseModel("shared"), ChooseFeatures(2, 3)):
        tab.send(edit)
        assert (state(tab).scene.classes[0].prior, state(tab).scene.actions[0].loss[1]) == (0.9, 5)
    tab.send(Refit())
    assert (state(tab).scene.classes[0].prior, state(tab).scene.zero_one) == (151 / 342, True)


def test_choosing_the_other_axis_swaps_them_and_a_new_label_refits(tab):
    tab.send(ChooseColumn("x", "4"))
    assert state(tab).scene.labels.features == ("Body mass (g)", "Bill length (mm)")
    tab.send(ChooseColumn("label", "6"))
    assert [each.name for each in state(tab).scene.classes] == ["female", "male"]
    assert "333 of 344 rows used · 2 without a value · 9 without a label" in words(tab)


def test_pairs_are_ranked_by_bayes_error_and_row_numbers_are_no_feature(tab):
    x, y = load_wine(return_X_y=True)
    frame = pd.DataFrame(x[:, :7], columns=list("abcdefg")).assign(cultivar=y).reset_index(names="n")
    upload(tab, frame)
    assert study_of(state(tab)).choice[:3] == (1, 7, (8, ()))
    assert run(tab, RankPairs())[-2] == Progress(1)
    errors = sorted(evaluate(fit(x[:, [i, j]], y)).error for i in range(7) for j in range(i))
    assert_allclose([percent(tab, f"pair-{k}") for k in range(21)], np.multiply(100, errors), atol=0.0051)


@pytest.mark.parametrize(
    ("change", "message", "way_on"),
    [
        (
            lambda f: f.assign(kind=["rare"] * 2 + [*f.kind[2:]]),
            "“rare” has only 2 of the 3",
            "Leave out “rare”",
        ),
        (
            lambda f: f.assign(mm=f.mm.where(f.kind == "a", 43)),
            "“mm” is constant within the class “b”",
            "Use LDA",
        ),
        (lambda f: f.assign(grams=2 * f.mm + 1), "“grams” is a linear function of “mm”", "Use Naive Bayes"),
        (lambda f: f.assign(kind=[*"abcdefghij"] * 6), "“kind” gives 10 classes", "Use the 8 commonest"),
        (
            lambda f: f.assign(kind=["c", *f.kind[1:]], mm=[None, *f.mm[1:]]),
            "No row of the class “c”",
            "Leave out “c”",
        ),
    ],
)
def test_a_fit_that_fails_names_the_cause_and_its_button_mends_it(tab, change, message, way_on):
    upload(tab, change(clouds()))
    assert message in tab.readout("hindrance")
    assert "main" not in tab.reply["plots"]
    edit = re.search(f'data-edit="([^"]+)"[^>]*>{way_on}<', tab.html)[1]
    tab.send(msgspec.json.decode(html.unescape(edit)))
    assert 0 < percent(tab, "error") < 100


def test_classes_are_chosen_among_many(tab):
    x, y = load_digits(return_X_y=True)
    upload(tab, pd.DataFrame(x[:, [0, 20, 26, 43]], columns=list("abcd")).assign(digit=y))
    for digit in (9, 3):
        tab.send(ChooseClasses((digit,)))
    assert [each.name for each in state(tab).scene.classes] == ["3", "9"]
    assert "363 of 1,797 rows used · 1,434 in other classes" in words(tab)


def test_long_labels_lose_their_brackets_only_while_they_stay_distinct(tab):
    for labels, names in (
        (("Gentoo penguin (Pygoscelis papua)", "b"), ["Gentoo penguin", "b"]),
        (("x (" + "long " * 9 + "one)", "x (two)"), ["x (long long long long …ong one)", "x (two)"]),
    ):
        assert [each.name for each in state(upload(tab, clouds(labels=labels))).scene.classes] == names


def test_a_table_without_two_features_is_refused(tab):
    with pytest.raises(InputError) as caught:
        upload(tab, clouds()[["mm", "kind"]])
    assert caught.value.code == "few_columns"


def test_the_download_has_every_row_with_its_posteriors_and_decision(tab):
    frame = clouds().astype({"mm": object})
    frame.loc[0, "kind"], frame.loc[1, "mm"] = None, "lost"
    upload(tab, frame).send(SetLoss(0, 1, 3))
    rows = pd.read_csv(io.BytesIO(download(tab)))
    x = frame.drop(1)[["mm", "grams"]].to_numpy(float)
    posterior = fit(x[1:], frame.kind[2:]).posterior(x)
    assert_allclose(rows.drop(1)[["P(a|x)", "P(b|x)"]], posterior, rtol=1e-9)
    assert (
        rows.drop(1).decision.tolist() == np.where(3 * posterior[:, 1] < posterior[:, 0], "a", "b").tolist()
    )
    assert rows["used in fit"][:3].tolist() == ["no: missing label", "no: missing value", "yes"]
    assert (rows.mm[1], rows["row in file"][1], pd.isna(rows.decision[1])) == ("lost", 3, True)


def test_labels_stay_text_on_the_page_and_in_the_download(tab):
    labels = ("=1+1", "<img src=x>", "@SUM(A1)", "-1", "鲈鱼" * 30)
    upload(tab, clouds(100, labels).rename(columns={"mm": "+<b>mm"})).send(Unfold("labels"))
    assert "<img" not in tab.html + str(tab.reply["plots"])
    assert "&lt;img src=x&gt;" in tab.html
    header, *rows = csv.reader(io.StringIO(download(tab).decode("utf-8-sig")))
    assert header[1] == "'+<b>mm"
    safe = {"'=1+1", "<img src=x>", "'@SUM(A1)", "-1", labels[-1]}
    assert {row[3] for row in rows} == {row[-2] for row in rows} == safe


def test_an_upload_stays_out_of_links_and_from_other_tabs(tab, client):
    upload(tab, clouds()).send(PinGhost())
    tab.send(Show("menu", "link"))
    assert tab.reply["query"] == "lang=en"
    assert re.search('data-link="([^"]*)"', tab.html)[1].endswith("your-data?lang=en")
    other = client("your-data", f"scene={to_link(state(tab).scene)}")
    assert "no longer in the server" in other.readout("hindrance")
    sent = from_link(
        parse_qs(html.unescape(re.search(r'href="\./\?(scene=[^"]*)"', tab.html)[1]))["scene"][0]
    )
    assert (sent.classes, sent.settings) == (state(tab).scene.classes, {})
    tab.send(Restore("", state(client("your-data")).work))
    assert tab.reply["query"] == "lang=en"


def test_undo_goes_back_to_an_earlier_table_until_it_is_removed(tab):
    first = state(upload(tab, clouds(40))).scene
    upload(tab, clouds(50)).send(Restore("", StepWork(first)))
    assert "40 of 40 rows" in words(tab)
    assert len(TableSession.of(state(tab)).owner) > 40
    run(tab, ForgetTables())
    tab.send(Restore("", StepWork(first)))
    assert "no longer in the server" in tab.readout("hindrance")


def test_a_removed_table_is_freed_at_once(tab):
    gc.disable()
    try:
        upload(tab, clouds()).send(SetPrior(0, 0.3), live=True)
        held = [weakref.ref(study_of(state(tab)).dataset), weakref.ref(study_of(state(tab)).sample)]
        run(tab, ForgetTables())
        assert [each() for each in held] == [None, None]
    finally:
        gc.enable()


def test_a_link_to_an_example_restores_it_and_a_foreign_scene_is_told_apart(tab, client):
    for edit in (OpenExample("iris"), ChooseModel("diagonal"), SetPrior(1, 0.5)):
        tab.send(edit)
    assert client("your-data", tab.reply["query"]).readout("error") == tab.readout("error")
    foreign = client("your-data", f"scene={to_link(PRESETS['three-classes'])}")
    assert "not the fit" in foreign.readout("hindrance")
    foreign.send(Refit())
    assert "of 342" in foreign.readout("counts")


def test_the_store_is_bounded_in_time_in_size_and_per_owner(tab):
    study, now = study_of(state(tab)), [0.0]
    table = Upload(study.dataset, study.choice)
    store = UploadStore(5 * study.dataset.bytes_needed, lambda: now[0])
    numbers = [store.put("ann", table) for _ in range(PER_OWNER + 1)]
    assert list(store.titles("ann")) == numbers[1:]
    for owner in "xyz":
        store.put(owner, table)
    assert list(store.titles("ann")) == numbers[2:]
    now[0] = HOURS * 3000
    assert store.get("ann", numbers[2]) == table
    now[0] *= 2
    assert (list(store.titles("ann")), store.titles("x")) == ([numbers[2]], {})


def test_a_large_table_drags_on_a_subset_and_is_counted_whole_on_release(tab):
    frame = clouds(20_000)
    upload(tab, frame)
    assert f"{DRAWN:,} of 20,000 rows are drawn" in tab.html
    before = tab.readout("counts"), tab.readout("error")
    assert "figure" not in tab.send(SetPrior(0, 0.8), live=True)["plots"]["main"]
    assert tab.readout("counts") == before[0]
    assert tab.readout("error") != before[1]
    tab.send(SetPrior(0, 0.8))
    peer = QuadraticDiscriminantAnalysis(priors=[0.8, 0.2]).fit(frame[["mm", "grams"]], frame.kind)
    assert percent(tab, "training") == pytest.approx(
        100 - 100 * peer.score(frame[["mm", "grams"]], frame.kind), abs=0.02
    )


def test_a_trial_scores_the_nearest_mean_rule_as_the_normal_tail_does():
    truth = learning.TRUTHS["round"].problem
    random, size = np.random.default_rng([4, 1]), learning.SIZES[2]
    a, b = (
        each.mean + random.standard_normal((learning.SIZES[-1], 2))[:size].mean(0) for each in truth.classes
    )
    unit = (a - b) / np.linalg.norm(a - b)
    first, second = ((each.mean - (a + b) / 2) @ unit for each in truth.classes)
    errors = learning.trial(truth, 4, 1)
    assert errors[MODELS.index("spherical"), 2] == pytest.approx((norm.cdf(-first) + norm.cdf(second)) / 2)
    assert errors.min() >= norm.cdf(-1)


def test_the_simpler_model_wins_with_few_points_and_the_true_one_with_many(tab):
    tab.send(ShowLearning("similar", 0))
    shares = [each.share for each in run(tab, DrawCurves("similar", 0)) if isinstance(each, Progress)]
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert re.search(r"LDA at n = 3–\d+ · QDA at n = \d+–300", words(tab))
    bayes = evaluate(learning.TRUTHS["similar"].problem).error
    assert 0 < learning.curves(learning.TRUTHS["similar"], 0).mean[0, -1] - bayes < 0.002
