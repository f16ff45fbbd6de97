"""How well each sense fits its document, and the documents most like that one."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from conspectus.knowledge import glosses
from conspectus.knowledge.interface import Knowledge
from conspectus.knowledge.linking.candidates import Candidates, spread
from conspectus.knowledge.relatedness import profiles
from conspectus.text.vectors import Vectors, embed, unit

PEERS = 12
UNRELATED = 0.25  # The cosine that two documents on different subjects reach.
LEAST_VOTE = 0.04

Columns = dict[str, NDArray[np.floating]]


def context_features(found: Candidates, knowledge: Knowledge, votes: NDArray[np.floating]) -> Columns:
    """Return each row's fit. `votes` says for each sense how likely it is linked, before any context is seen."""
    documents = unit(embed([analysis.words for analysis in found.analyses])[:, : glosses.DIMENSIONS])
    peers, company = _peers(documents)
    senses = glosses.unpacked([sense.vector for sense in found.senses])
    document = found.document[found.use]
    similarity = senses @ documents.T
    fits = {
        "similarity": similarity[found.sense, document],
        "peer_similarity": (similarity @ peers.T)[found.sense, document],
        **_relatedness(found, knowledge, np.where(votes < LEAST_VOTE, 0, votes), peers),
    }
    starts = found.first_rows
    behind = {f"{name}_behind": np.maximum.reduceat(fit, starts)[found.use] - fit for name, fit in fits.items()}
    return fits | behind | {"company": company[document]}


def _peers(documents: Vectors) -> tuple[Vectors, Vectors]:
    """Return each document's weights for its nearest others, which sum to 1, and how near those are in all."""
    weights = np.maximum(documents @ documents.T - UNRELATED, 0) ** 2
    np.fill_diagonal(weights, 0)
    if len(weights) > PEERS:
        weights[weights < np.partition(weights, -PEERS, axis=1)[:, [-PEERS]]] = 0
    company = weights.sum(axis=1)
    return weights / np.maximum(company, 1e-9)[:, None], company


def _relatedness(found: Candidates, knowledge: Knowledge, votes: NDArray[np.floating], peers: Vectors) -> Columns:
    """Return the mean relatedness of each row's sense to what the other phrases probably mean."""
    ids = {id_: place for place, id_ in enumerate(dict.fromkeys(sense.concept for sense in found.senses))}
    concept = np.array([ids[sense.concept] for sense in found.senses])
    near, document = profiles(knowledge, list(ids)), found.document[found.use]
    voted = sparse.csr_array((votes[found.sense], (document, concept[found.sense])), (len(peers), len(ids)), np.float32)
    voted.eliminate_zeros()
    total = voted.sum(axis=1) + 1
    related = (near @ (voted @ near).T).toarray() / total
    held = np.zeros((len(found.entries), len(peers)), np.float32)
    held[found.phrase, found.document] = 1 / total[found.document]
    own, phrase = _own_votes(found, near, concept, votes)[found.sense], found.phrase[found.use]
    rows = concept[found.sense]
    return {
        "relatedness": (related[rows, document] - own * held[phrase, document]).round(5),
        "peer_relatedness": ((related @ peers.T)[rows, document] - own * (held @ peers.T)[phrase, document]).round(5),
        "named_otherwise": (voted.toarray()[document, rows] - votes[found.sense]).round(5),
    }


def _own_votes(
    found: Candidates, near: sparse.csr_array, concept: NDArray[np.int64], votes: NDArray[np.floating]
) -> NDArray[np.floating]:
    """Return what each sense gets from the senses of its own phrase, which is no evidence."""
    sense, voter = spread(np.bincount(found.owner), found.owner)
    sense, voter = sense[votes[voter] > 0], voter[votes[voter] > 0]
    related = near[concept[sense]].multiply(near[concept[voter]]).sum(axis=1)
    return np.bincount(sense, related * votes[voter], len(votes))
