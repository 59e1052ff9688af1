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


def create_box(box: pbdcheck.Box, time: float) -> None:
    faces = " ".join(
        "p" if periodic else "f" if walls else "m" for periodic, walls in zip(box.periodic, box.walls, strict=True)
    )
    block = " ".join(f"{low} {low + size}" for low, size in zip(box.origin, box.size, strict=True))
    tilts = (box.edges(time) * box.periodic[:, None])[np.tril_indices(3, -1)]  # only periodic edges make images
    region = f"prism {block} {' '.join(map(str, tilts))}" if tilts.any() or box.shear else f"block {block}"
    md.commands_string(
        f"clear\natom_style sphere\natom_modify map yes\nboundary {faces}\nbox tilt large\nregion all {region}\ncreate_box 1 all"
    )


def start_shear(box: pbdcheck.Box, step: float, steps: int) -> None:
    """`fix deform` moves the box after a step's forces, so the box must be a step ahead, but for the first forces."""
    prepare = f"run 0 start 0 stop {steps}"
    md.commands_list([f"fix shear all deform 1 xy erate {box.shear} remap ${{remap}} flip no", prepare])
    forces = {name: md.gather_atoms(name, 1, 3) for name in ("f", "torque")}
    md.commands_list([f"change_box all xy delta $({box.shear * box.size[1] * step}*v_lead)", prepare])
    for name, values in forces.items():
        md.scatter_atoms(name, 1, 3, values)


def run(case: pbdcheck.Case) -> Iterator[pbdcheck.State]:
    if (box := case.box) is None:
        raise pbdcheck.Unsupported("it needs a box")
    create_box(box, case.start)
    md.create_atoms(
        case.count, None, [1] * case.count, case.position.ravel().tolist(), case.velocity.ravel().tolist(), None, True
    )
    md.numpy.extract_atom("rmass")[: case.count] = case.mass
    md.commands_string(f"pair_style {STYLE}\npair_coeff * * {COEFFICIENTS}\ncomm_modify vel yes\ntimestep {case.step}")
    md.command("neigh_modify delay 0")  # older versions wait 10 steps, in which a fast pair can meet unseen
    if box.shear:  # LAMMPS rebuilds a list only for an atom that moves, but the images of resting ones slide
        md.command("neigh_modify check no")
    walls = [f"fix {axis} all wall/reflect {axis}lo EDGE {axis}hi EDGE" for axis in np.array(list("xyz"))[box.walls]]
    md.commands_list(["variable remap string v", "variable lead equal 1"])
    md.commands_list(["fix move all nve/sphere", *walls, *COMMANDS])
    if box.shear:
        start_shear(box, case.step, case.steps)
    else:
        md.command("run 0")
    for steps in case.intervals:
        md.command(f"run {steps} start 0 stop {case.steps} pre no post no")
        x, v = (np.frombuffer(md.gather_atoms(name, 1, 3)).reshape(-1, 3) for name in "xv")
        yield x, v, {"energy": case.mass * (v * v).sum(axis=1) / 2 + md.get_thermo("pe")}  # which is per atom


BOX = {"size": [16, 14, 16], "periodic": [True, False, True]}
WORLD = {"box": BOX, "resizable": True, "range": RANGE, "spacing": SPACING, "speed": 1, "step": 0.005}
CLAIM = {"world": WORLD, "order": ORDER, "laws": f"{LAWS} lattice {MORE_LAWS}".split()}
CLAIM["supports"] = {"tilt": True, "shear": True, "open": True}
pbdcheck.serve({"models": ["own"], "dimensions": [3], "precision": "double"} | CLAIM, run=run, arguments=sys.argv[2:])
