import numpy as np
import pytest

from conspectus.learning.q_learning import Agent

SMALL = {"trees": 30, "learning_rate": 0.4, "min_data_in_leaf": 2, "lambda_l2": 0.0, "feature_fraction": 1.0}


class Corridor:
    """Leaving pays 1 at once; walking on pays nothing until the third step, which pays 10."""

    def start(self):
        return 0

    def options(self, place):
        return np.array([] if place in (None, 3) else [[place, 0], [place, 1]], np.float32).reshape(-1, 2)

    def act(self, place, action):
        return (place + 1, 10.0 * (place == 2)) if action else (None, 1.0)


@pytest.mark.parametrize(("discount", "total"), [(0.9, 10), (0.1, 1)])
def test_the_discount_decides_whether_a_late_reward_is_worth_the_wait(discount, total):
    agent = Agent(discount=discount, settings=SMALL)
    agent.train([Corridor()] * 60, [1, 1, 0.5, 0.2])
    assert sum(step.reward for step in agent.play(Corridor())) == total
    assert agent.values([[1, 1]])[0] == pytest.approx(10 * discount, abs=0.05)


def test_a_live_agent_starts_from_its_prior_and_corrects_it():
    options = np.array([[0], [1]], np.float32)
    old = Agent(discount=0, settings=SMALL)
    for row in [0, 1] * 10:
        old.remember([row], row)
    old.learn()
    live = Agent(discount=0, prior=old.forest, memory=20, settings=SMALL)
    assert live.choose(options) == 1
    for row in [0, 1] * 30:
        live.remember([row], 3 * (1 - row))
    live.learn()
    assert live.values(options) == pytest.approx([3, 0], abs=0.01)
    assert len(live.steps) == 20
    assert old.choose(options) == 1


@pytest.mark.parametrize(("may_stop", "value"), [(True, 1), (False, -4)])
def test_an_agent_that_may_stop_fears_no_bad_future(may_stop, value):
    agent = Agent(discount=1, may_stop=may_stop, settings=SMALL)
    for _ in range(10):
        agent.remember([0], 1, [[1]])
        agent.remember([1], -5)
    agent.learn(sweeps=2)
    assert agent.values([[0]])[0] == pytest.approx(value, abs=0.01)


def test_learning_from_too_few_steps_to_split_keeps_a_usable_agent():
    agent = Agent(discount=0.5)
    for count in range(3):
        agent.remember([count, 0], 2)
        agent.learn()
    assert agent.values([[0, 0], [5, 5]]) == pytest.approx([2, 2])
