"""How well each sense fits its document, and the documents most like that one."""

from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from conspectus.knowledge import glosses
from conspectus.knowledge.interface import Knowledge
from conspectus.knowledge.linking.candidates import Candidates, spread
from conspectus.knowledge.relatedness import profiles
from conspectus.text.languages.frequencies import commonest, has_list
from conspectus.text.vectors import Vectors, embed, unit, word_vectors

PEERS = 12
EVERYDAY_WORDS = 500
UNRELATED = 0.15  # The cosine that two documents on different subjects reach.
LEAST_VOTE = 0.04

Columns = dict[str, NDArray[np.floating]]


def context_features(found: Candidates, knowledge: Knowledge, votes: NDArray[np.floating]) -> Columns:
    """Return each row's fit. `votes` says for each sense how likely it is linked, before any context is seen."""
    language = knowledge.about.language
    sums = _particular(embed([analysis.words for analysis in found.analyses]), language)
    peers, company = _peers(unit(sums))
    document = found.document[found.use]
    fits = _similarity(found, sums, peers, language)
    fits |= _relatedness(found, knowledge, np.where(votes < LEAST_VOTE, 0, votes), peers)
    starts = found.first_rows
    behind = {f"{name}_behind": np.maximum.reduceat(fit, starts)[found.use] - fit for name, fit in fits.items()}
    return fits | behind | {"company": company[document]}


def _particular(vectors: Vectors, language: str) -> Vectors:
    """Return the vectors without the direction that all prose shares."""
    vectors, everyday = vectors[:, : glosses.DIMENSIONS], _everyday(language)
    return vectors - np.outer(vectors @ everyday, everyday)


@cache
def _everyday(language: str) -> Vectors:
    if not has_list(language):
        return np.zeros(glosses.DIMENSIONS, np.float32)
    words, shares = zip(*islice(commonest(language), EVERYDAY_WORDS), strict=True)
    return unit(np.array(shares, np.float32) @ word_vectors(words)[:, : glosses.DIMENSIONS])


def _similarity(found: Candidates, sums: Vectors, peers: Vectors, language: str) -> Columns:
    """Return how like its phrase each sense is, and how like the text without that phrase."""
    senses = unit(_particular(glosses.unpacked([sense.vector for sense in found.senses]), language))
    phrases = _particular(embed([text.split() for text in found.spellings]), language)
    own = np.einsum("ij,ij->i", senses, phrases[found.owner])[found.sense]
    lengths = np.maximum(np.linalg.norm(sums, axis=1), 1e-9)
    held = np.zeros((len(phrases), len(sums)), np.float32)
    held[found.phrase, found.document] = [len(spots) for spots in found.spots]
    whole, held = senses @ (sums.T / lengths), held / lengths
    document, phrase = found.document[found.use], found.phrase[found.use]
    return {
        "phrase_similarity": own / np.maximum(np.linalg.norm(phrases, axis=1), 1e-9)[phrase],
        "similarity": whole[found.sense, document] - own * held[phrase, document],
        "peer_similarity": (whole @ peers.T)[found.sense, document] - own * (held @ peers.T)[phrase, document],
    }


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
    return np.asarray(np.bincount(sense, related * votes[voter], len(votes)), np.float64)
