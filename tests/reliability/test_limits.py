import pytest

from tests.kit import run
from tests.reliability.limits import LIMITS


@pytest.mark.parametrize("name", [name for name, limit in LIMITS.items() if limit.quick])
def test_a_limit_can_be_reached_and_one_more_is_refused(name):
    limit = LIMITS[name]
    assert limit.complaint(limit.most, run) == ""
    assert limit.refusal in limit.complaint(limit.most + 1, run)
