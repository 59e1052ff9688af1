"""The constraints of `xpbd` as arrays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

KINDS = ("distance", "bend", "volume")


@dataclass(slots=True, eq=False)
class Constraints:
    """Each array has a row per constraint, in the order of the list."""

    kind: NDArray[np.str_]
    particles: NDArray[np.int64]  # indices, not ids; a distance among other kinds is filled up with -1
    rest: NDArray[np.float64]
    compliance: NDArray[np.float64]
    damping: NDArray[np.float64]
    dimension: int

    def __len__(self) -> int:
        return len(self.kind)

    def of_kind(self, kind: str) -> Constraints:
        """Those of one kind, whose `particles` have just the columns that it needs."""
        if kind not in KINDS:
            raise ValueError(f"unknown kind {kind!r}; the kinds are {', '.join(KINDS)}")
        rows, size = self.kind == kind, 2 if kind == "distance" else self.dimension + 1
        particles = self.particles[rows, :size].reshape(-1, size)
        numbers = self.rest[rows], self.compliance[rows], self.damping[rows]
        return Constraints(self.kind[rows], particles, *numbers, self.dimension)


def read_constraints(listed: Sequence[Mapping[str, Any]], ids: NDArray[np.int64], dimension: int) -> Constraints:
    """`ids` are those of all particles, in order."""
    named = [constraint["ids"] for constraint in listed]
    sizes = np.fromiter(map(len, named), np.int64, len(named))
    particles = np.full((len(named), sizes.max(initial=2)), -1)
    is_used = np.arange(particles.shape[1]) < sizes[:, None]
    particles[is_used] = np.searchsorted(ids, np.fromiter(chain.from_iterable(named), np.int64))
    kind = np.array([constraint["kind"] for constraint in listed], str)
    rest, compliance, damping = (
        np.array([constraint[key] for constraint in listed], float) for key in ("rest", "compliance", "damping")
    )
    return Constraints(kind, particles, rest, compliance, damping, dimension)
