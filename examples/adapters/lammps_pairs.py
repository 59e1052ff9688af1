"""LAMMPS. The first argument is soft, lj, dpd or granular. Further commands may follow in it, after semicolons."""

import sys
from collections.abc import Iterator

import lammps
import numpy as np
import pbdcheck

NAME, *COMMANDS = sys.argv[1].split(";")
LAWS = "translation locality continuity mirror rotation drift relabeling tiling momentum containment convergence repeat"
STYLE, COEFFICIENTS, RANGE, SPACING, ORDER, MORE_LAWS = {
    "soft": ("soft 1.2", "10", 1.2, 1.0, 2, "angular-momentum energy restart"),
    "lj": ("lj/smooth/linear 2.5", "1 1", 2.5, 1.2, 2, "angular-momentum energy restart"),
    "dpd": ("dpd 0 1 1", "25 4.5", 1.0, 0.8, 1, "angular-momentum"),
    "granular": ("gran/hertz/history 2000 NULL 20 NULL 0.5 1", "", 1.0, 1.0, 1, ""),
}[NAME]
md = lammps.lammps(cmdargs=["-log", "none", "-screen", "none"])


def run(case: pbdcheck.Case) -> Iterator[pbdcheck.State]:
    if (box := case.box) is None or list(box.periodic) != [True, False, True]:
        raise pbdcheck.Unsupported("the walls must be those of the y axis")
    block = " ".join(f"{low} {low + size}" for low, size in zip(box.origin, box.size, strict=True))
    md.commands_string(f"clear\natom_style sphere\nboundary p f p\nregion all block {block}\ncreate_box 1 all")
    md.create_atoms(case.count, None, [1] * case.count, case.position.ravel().tolist(), case.velocity.ravel().tolist())
    md.numpy.extract_atom("rmass")[: case.count] = case.mass
    md.commands_string(f"pair_style {STYLE}\npair_coeff * * {COEFFICIENTS}\ncomm_modify vel yes\ntimestep {case.step}")
    md.command("neigh_modify delay 0")  # older versions wait 10 steps, in which a fast pair can meet unseen
    md.commands_list(["fix move all nve/sphere", "fix walls all wall/reflect ylo EDGE yhi EDGE", *COMMANDS, "run 0"])
    for steps in case.intervals:
        md.command(f"run {steps} pre no post no")
        x, v = (np.frombuffer(md.gather_atoms(name, 1, 3)).reshape(-1, 3) for name in "xv")
        yield x, v, {"energy": case.mass * (v * v).sum(axis=1) / 2 + md.get_thermo("pe")}  # which is per atom


BOX = {"size": [16, 14, 16], "periodic": [True, False, True]}
WORLD = {"box": BOX, "resizable": True, "range": RANGE, "spacing": SPACING, "speed": 1, "step": 0.005}
CLAIM = {"world": WORLD, "order": ORDER, "laws": f"{LAWS} {MORE_LAWS}".split()}
pbdcheck.serve({"models": ["own"], "dimensions": [3], "precision": "double"} | CLAIM, run=run, arguments=sys.argv[2:])
