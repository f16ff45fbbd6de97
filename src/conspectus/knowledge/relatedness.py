"""How related two concepts are: the cosine of their sets of neighbours."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from conspectus.knowledge.interface import Knowledge


def profiles(knowledge: Knowledge, ids: Sequence[str]) -> sparse.csr_array:
    """Return a row of length 1 for each concept, or of zeros for an unknown one, so that products are relatedness."""
    found = knowledge.neighbours(ids)
    rows = [found.get(id_, b"") for id_ in ids]
    sizes = np.array([len(row) // 4 for row in rows], np.int64)
    used, columns = np.unique(np.frombuffer(b"".join(rows), np.int32), return_inverse=True)
    values = np.repeat(np.maximum(sizes, 1) ** -0.5, sizes).astype(np.float32)
    return sparse.csr_array((values, columns, np.cumsum([0, *sizes])), shape=(len(ids), len(used)))
