"""LAMMPS fills tilted boxes and dumps them. Both backends must find the pairs of its own neighbor lists."""

import subprocess
import sys
from pathlib import Path

import lammps
import numpy as np

PROGRAM, FOLDER = sys.argv[1], Path(sys.argv[2])
SIDES, ORIGIN = np.array([11.0, 9.0, 10.0]), np.array([-3.0, 2.0, -7.0])
# xy, xz and yz, as shares of the side along which each shifts. LAMMPS itself keeps them within a half.
TILTS = [(0.2, -0.1, 0.3), (0.5, 0.5, -0.5), (-0.8, 0.6, 0.7), (2.3, -1.4, 1.2)]
# A pair this near to the cutoff may fall on either side of it in float.
MARGIN = 1e-5

Pairs = set[tuple[int, int]]
md = lammps.lammps(cmdargs=["-log", "none", "-screen", "none"])


def fill_box(dimension: int, shares: tuple[float, ...], seed: int) -> float:
    """Returns the least distance between two opposite faces."""
    edges = np.diag(SIDES)
    edges[1, 0], edges[2, 0], edges[2, 1] = np.array(shares) * SIDES[[0, 0, 1]] * [1, dimension == 3, dimension == 3]
    bounds = [f"{low} {low + side}" for low, side in zip(ORIGIN, SIDES, strict=True)]
    block = " ".join(bounds if dimension == 3 else [*bounds[:2], "-0.5 0.5"])
    md.commands_list(["clear", f"dimension {dimension}", "box tilt large", "atom_modify sort 0 0"])
    md.command(f"region all prism {block} {edges[1, 0]} {edges[2, 0]} {edges[2, 1]}")
    md.commands_list(["create_box 1 all", f"create_atoms 1 random {200 * dimension} {seed} all", "mass 1 1"])
    return float(1 / np.linalg.norm(np.linalg.inv(edges[:dimension, :dimension]), axis=0).max())


def lammps_pairs(cutoff: float) -> Pairs:
    md.commands_list([f"pair_style zero {cutoff}", "pair_coeff * *", "neighbor 0 bin", "run 0"])
    ids = md.extract_atom("id")  # with the ghosts, which are the images
    lists = md.numpy.get_neighlist(md.find_pair_neighlist("zero"))
    half = {(ids[i], ids[j]) for i, others in lists for j in others.tolist()}
    return half | {(j, i) for i, j in half}


def our_pairs(dump: Path, cutoff: float, backend: str) -> Pairs:
    command = [PROGRAM, "neighbors", str(dump), "--cutoff", str(cutoff), "--backend", backend]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return {(int(i), int(j)) for i, j, *_ in (line.split(",") for line in output.splitlines()[1:])}


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    total = 0
    for dimension in 2, 3:
        for seed, shares in enumerate(TILTS, 1):
            width, dump = fill_box(dimension, shares, seed), FOLDER / f"tilted-{dimension}d-{seed}.dump"
            md.command(
                f"write_dump all custom {dump} id {'x y z' if dimension == 3 else 'x y'} modify format float %.17g"
            )
            for cutoff in 0.17 * width, 0.499 * width:  # many cells, and the longest range that is allowed
                sure, possible = lammps_pairs(cutoff * (1 - MARGIN)), lammps_pairs(cutoff * (1 + MARGIN))
                wanted = lammps_pairs(cutoff)
                for backend, least, most in ("reference", wanted, wanted), ("opencl", sure, possible):
                    found = our_pairs(dump, cutoff, backend)
                    if not sure or not least <= found <= most:
                        sys.exit(
                            f"{dump}, cutoff {cutoff}: {backend} misses {len(least - found)} of {len(least)} pairs, and adds {len(found - most)}"
                        )
                total += len(wanted) // 2
    print(f"pair lists: both backends find the {total} pairs of LAMMPS in {2 * len(TILTS)} tilted boxes")


main()
