"""From a fresh checkout, scripts/test installs what each stage needs, and the stage passes."""

import pytest

STAGES = "native", "lint", "sanitize", "minimal", "fuzz 1", "cross", "guest", "card"


@pytest.mark.parametrize("stage", STAGES)
def test_the_stage_passes(workshop, stage):
    totals = workshop.run(f"cd kmsvga; scripts/test {stage}").splitlines()[-1]
    assert not totals.startswith("0 passed")
