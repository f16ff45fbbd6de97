"""Train the shipped crawl model on the train episodes: python -m benchmarks.training.crawl FOLDER

Twelve episodes are few, so each round draws other examples from their gold pages. Most rounds are short, since finding
the subject is the harder part. In some the examples have no titles, as if they came from another site.
"""

import sys

from benchmarks.crawl_web import Web, ceiling, specifications
from benchmarks.data import MODELS
from conspectus.crawler import learner, training

# The most requests in each round, and whether its examples are untitled.
ROUNDS = [(40, False), (40, False), (120, False), (40, True), (40, False), (200, False), (70, True), (40, False),
          (200, False), (40, False)]  # fmt: skip


def rounds(web, episodes):
    """Return the episodes of each round."""
    return [
        [web.episode(one, seed=seed, budget=min(most, 2 * ceiling(one) + 20), untitled=untitled) for one in episodes]
        for seed, (most, untitled) in enumerate(ROUNDS)
    ]


if __name__ == "__main__":
    learner.save_model(MODELS / "crawl.model", training.train(rounds(Web(sys.argv[1]), specifications("train"))))
