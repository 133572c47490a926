import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from dtk_core.experiments.tasks.statistics import Confusion, correlate


@pytest.mark.parametrize(("ranks", "peer"), [(False, stats.pearsonr), (True, stats.spearmanr)])
def test_correlations_and_intervals_agree_with_scipy(ranks, peer):
    random = np.random.default_rng(1)
    gold = random.integers(0, 6, 200).astype(float)
    scores = gold + random.normal(0, 2, 200)
    interval = stats.bootstrap(
        (gold, scores), lambda x, y: peer(x, y)[0], paired=True, n_resamples=500, method="percentile", random_state=2
    ).confidence_interval
    found = correlate(gold, scores, ranks=ranks)
    assert found.value == pytest.approx(peer(gold, scores)[0])
    assert (found.low, found.high) == pytest.approx(interval, abs=0.02)


def test_no_correlation_is_claimed_without_variation_or_pairs():
    assert correlate(np.arange(10.0), 1 + np.arange(10) * 1e-15).value is None
    assert correlate(np.ones(10), np.arange(10.0)).value is None
    assert correlate(np.arange(2.0), np.arange(2.0)).value is None
    assert correlate(np.arange(4.0), np.arange(4.0)) == (pytest.approx(1), None, None)


def test_class_scores_agree_with_scikit_learn():
    gold, predicted = list("aabbbccd"), list("abbbecca")
    confusion = Confusion.count(gold, predicted)
    assert (confusion.counts == metrics.confusion_matrix(gold, predicted)).all()
    expected = metrics.precision_recall_fscore_support(gold, predicted, zero_division=0)
    assert np.allclose([one[1:] for one in confusion.classes], np.transpose(expected))
    assert confusion.accuracy == metrics.accuracy_score(gold, predicted)
