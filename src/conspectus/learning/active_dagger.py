"""Active DAgger with partial feedback (Mirylenka 5.4): a long series of decisions, from a few yes-or-no answers.

An answer says whether one action is right, whatever the state. So it is reused in every state in which any policy
meets that action. What is learned is an offset to a starting policy, which a few answers then cannot ruin.
"""

import math
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from conspectus.learning.linear import Floats, Linear
from conspectus.learning.priors import fit_offset

ROUNDS = 3
# So many right decisions in a row show, with 90% confidence, that under a tenth of such decisions are wrong.
ENOUGH_IN_A_ROW = math.ceil(math.log(1 / 0.1) / math.log(1 / 0.9))


class Trajectory(Protocol):
    """The actions that a policy considered, in order, with its log odds of each and whether it was taken."""

    actions: list[str]
    odds: Floats
    taken: NDArray[np.bool_]

    def state(self, place: int) -> tuple[NDArray[np.float32], float]:
        """Return the features of one decision, and the starting policy's log odds of it."""


Run = TypeVar("Run", bound=Trajectory)
RollOut = Callable[[Linear | None, Mapping[str, bool]], Run]

# Each gives the decisions' urgency from their log odds and whether they were taken. Chance settles ties.
STRATEGIES: Mapping[str, Callable[[Floats, NDArray[np.bool_]], Floats]] = {
    "margin": lambda odds, taken: -np.abs(odds),
    "frontier": lambda odds, taken: np.where(taken, -np.inf, odds),
    "latest": lambda odds, taken: np.where(taken, np.arange(len(odds)), -np.inf),
    "first-mistake": lambda odds, taken: np.zeros(len(odds)),
    "random": lambda odds, taken: np.zeros(len(odds)),
}


def learn(roll_out: RollOut[Run], answers: Mapping[str, bool]) -> Run:
    """Return the trajectory of the policy that the answers teach. It does not depend on their order.

    `roll_out(offset, answers)` follows the starting policy plus an offset, and obeys the answers.
    """
    run = roll_out(None, answers)
    lessons: dict[tuple[str, bytes], tuple[NDArray[np.float32], float]] = {}
    for _ in range(ROUNDS):
        states = {action: run.state(place) for place, action in enumerate(run.actions) if action in answers}
        met = {(action, state[0].tobytes()): state for action, state in states.items()}
        if met.keys() <= lessons.keys():
            break
        lessons |= met
        actions = [action for action, _ in lessons]
        features, odds = zip(*lessons.values(), strict=True)
        repeats = Counter(actions)  # An answer counts once, in however many states it is used.
        weights = [1 / repeats[action] for action in actions]
        run = roll_out(fit_offset(features, [answers[a] for a in actions], odds=odds, weights=weights), answers)
    return run


class ActiveDagger(Generic[Run]):
    """Chooses questions by one of the `STRATEGIES`, and learns from the answers. None stands for "skipped".

    `agreed` says of each new answer whether the policy had decided the same.
    """

    def __init__(
        self, roll_out: RollOut[Run], answers: Mapping[str, bool | None], *, strategy: str = "margin", seed: int = 0
    ) -> None:
        self.answers, self.agreed = dict(answers), list[bool]()
        self._roll_out, self._strategy, self._seed = roll_out, strategy, seed
        self._learned: tuple[dict[str, bool], Run] | None = None
        self._examined: Run | None = None

    @property
    def settled(self) -> bool:
        """Whether the latest answers have found no mistake for so long that more are unlikely to help."""
        return self.agreed[-ENOUGH_IN_A_ROW:].count(True) == ENOUGH_IN_A_ROW

    def trajectory(self) -> Run:
        """Return what the policy does after all the answers so far."""
        known = {action: answer for action, answer in self.answers.items() if answer is not None}
        if self._learned is None or self._learned[0] != known:
            self._learned = known, learn(self._roll_out, known)
        return self._learned[1]

    def question(self, among: Container[str] | None = None) -> tuple[Run, int] | None:
        """Return a trajectory and the place in it to ask about, the same until it is answered; None if none is left."""
        run = self._examined = self._examined or self.trajectory()
        places = [n for n, a in enumerate(run.actions) if a not in self.answers and (among is None or a in among)]
        shuffled = np.random.default_rng([self._seed, len(self.answers)]).permutation(np.array(places, int))
        urgency = STRATEGIES[self._strategy](run.odds, run.taken)[shuffled]
        return (run, int(shuffled[urgency.argmax()])) if places else None

    def answer(self, action: str, right: bool | None) -> None:
        """Note whether an action should be taken."""
        agrees = self._examined is not None and _takes(self._examined, action) == right
        if right is not None and self._examined is not None:
            self.agreed.append(agrees)
        self.answers[action] = right
        if not (agrees and self._strategy == "first-mistake"):
            self._examined = None


def _takes(run: Trajectory, action: str) -> bool:
    actions: Sequence[str] = run.actions
    return action in actions and bool(run.taken[actions.index(action)])
