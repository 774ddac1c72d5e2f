import pytest

from tests.kit import run
from tests.reliability.limits import MB, QUICK, SLOW, complaint


def said(limit, size):
    arguments, lines = limit.attempt(size)
    done = run(*arguments, lines=lines)
    return complaint(done.exit_code, done.stdout, done.stderr)


@pytest.mark.parametrize("name", QUICK)
def test_a_limit_can_be_reached_and_one_more_is_refused(name):
    limit = QUICK[name]
    assert said(limit, limit.most) == ""
    assert limit.refusal in said(limit, limit.most + 1)


@pytest.mark.parametrize("name", [name for name, limit in SLOW.items() if limit.most <= MB])
def test_one_more_is_refused_where_the_limit_is_slow_to_reach(name):
    limit = SLOW[name]
    assert limit.refusal in said(limit, limit.most + 1)
