"""Which words occur near which, and the few dimensions that explain most of it."""

from collections.abc import Iterable

import numpy as np
from gensim.models.lsimodel import stochastic_svd
from numpy.typing import NDArray
from scipy import sparse


def pair_counts(ids: NDArray[np.uint16], size: int, distances: Iterable[int]) -> sparse.csr_matrix:
    """Counts how often the column's token follows the row's, at any of these distances."""
    total = sparse.csr_matrix((size, size), dtype=np.float32)
    firsts = ids.astype(np.uint32) << 16
    for distance in distances:
        pairs, counts = np.unique(firsts[:-distance] | ids[distance:], return_counts=True)
        places = (pairs >> 16, pairs & 0xFFFF)
        total += sparse.csr_matrix((counts.astype(np.float32), places), shape=(size, size))
    return total


def positive_pmi(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    """Weighs each count by how far it exceeds chance, trusting small counts less."""
    cells = counts.tocoo()
    rows = np.asarray(counts.sum(axis=1)).ravel()
    columns = np.asarray(counts.sum(axis=0)).ravel()
    expected = rows[cells.row] * columns[cells.col] / max(rows.sum(), 1)
    cells.data = np.maximum(np.log((cells.data + 0.5) / (expected + 0.5)), 0).astype(np.float32)
    weights = cells.tocsr()
    weights.eliminate_zeros()
    return weights


def latent_dimensions(
    matrix: sparse.csr_matrix, dimensions: int
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Returns the leading left singular vectors and their singular values."""
    vectors, values = stochastic_svd(
        matrix.tocsc(),
        dimensions,
        matrix.shape[0],
        extra_dims=dimensions // 4,
        power_iters=2,
        dtype=np.float32,
        random_seed=0,
    )
    return vectors.astype(np.float32), values.astype(np.float32)
