from benchmarks.checks_mutation import mutants, originals, passes


def test_mutants_change_operators_constants_comparisons_axes_and_terms():
    changes = set(mutants("(a + 2 < c).sum(axis=0)").values())
    assert {"a + 2 → a - 2", "a + 2 → a + 3", "a + 2 → a", "a + 2 < c → a + 2 <= c"} < changes
    assert "axis=0 → axis=1" in changes


def test_no_mutant_of_the_hinge_lesson_passes():
    for name, source, namespace in originals("02_hinge_loss"):
        assert passes(name, source, namespace, seed=0)
        changed = mutants(source)
        assert changed
        assert not [
            changed[mutant] for mutant in changed if passes(name, mutant, namespace, seed=0)
        ]
