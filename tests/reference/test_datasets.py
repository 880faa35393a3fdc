import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits

from svmkit import datasets


def test_real_data_match_their_origins():
    X, y = datasets.breast_cancer()
    assert np.array_equal(X, load_breast_cancer().data)
    assert np.array_equal(y == 1, load_breast_cancer().target == 0)
    assert all(map(np.array_equal, datasets.digits(), load_digits(return_X_y=True)))
    _, species = datasets.penguins(("Adelie", "Chinstrap", "Gentoo"))
    assert np.unique(species, return_counts=True)[1].tolist() == [151, 68, 123]


def test_of_two_classes_the_first_is_negative():
    X, y = datasets.penguins(("Gentoo", "Adelie"), ["body_mass_g"])
    assert (X.shape, np.sum(y == -1)) == ((274, 1), 123)
    assert np.sum(datasets.digits((3, 8))[1] == 1) == 174


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="Adelie, Chinstrap, Gentoo"):
        datasets.penguins(("Emperor", "Gentoo"))


@pytest.mark.parametrize("make", [datasets.blobs, datasets.moons, datasets.rings, datasets.xor])
def test_generators_are_seeded_and_balanced(make):
    X, y = make(50, seed=1)
    assert (X.shape, y.sum()) == ((50, 2), 0)
    assert np.array_equal(X, make(50, seed=1)[0])
    assert not np.array_equal(X, make(50, seed=2)[0])


def test_generators_have_their_shapes():
    X, y = datasets.rings(noise=0)
    assert np.allclose(np.linalg.norm(X, axis=1), np.where(y > 0, 1, 2))
    X, y = datasets.xor(4, noise=0)
    assert len(np.unique(X, axis=0)) == 4
    assert np.array_equal(y, -X[:, 0] * X[:, 1])
