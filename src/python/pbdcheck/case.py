"""What a user's functions work on, whether they are called in this process or through the program protocol."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .constraints import Constraints, read_constraints

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


class Unsupported(Exception):
    """Raise this to skip the case at hand. Its message is shown as the reason."""


@dataclass(slots=True, eq=False)
class Box:
    """Each array but `tilt` has an entry per axis. An axis that is neither periodic nor open has walls."""

    size: Floats
    origin: Floats
    periodic: NDArray[np.bool_]
    open: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(3, bool))
    tilt: Floats = field(default_factory=lambda: np.zeros(3))  # [xy] in 2D, and [xy, xz, yz] in 3D
    shear: float = 0.0

    def __post_init__(self) -> None:
        self.open, self.tilt = self.open[: len(self.size)], self.tilt[: 1 if len(self.size) == 2 else 3]

    @property
    def walls(self) -> NDArray[np.bool_]:
        return ~(self.periodic | self.open)

    def edges(self, time: float) -> Floats:
        """The rows a, b and c. Under shear, b is the shortest shift to the image above at this time."""
        edges = np.diag(self.size).astype(np.float64)
        edges[np.tril_indices(len(self.size), -1)] = self.tilt
        edges[1, 0] += math.remainder(self.shear * self.size[1] * time, self.size[0])
        return edges


@dataclass(slots=True, eq=False)
class Case:
    """One run or search. Particles are sorted by id, and a vector column has the shape (count, dimension)."""

    model: str
    parameters: dict[str, Any]
    dimension: int
    box: Box | None  # None in free space
    position: Floats
    velocity: Floats
    force: Floats
    id: Integers
    radius: Floats
    mass: Floats
    fixed: NDArray[np.bool_]
    # Those that pbd's formulas read. Or those of `world.columns`, to which you may add "energy".
    columns: dict[str, Floats] = field(default_factory=dict)
    cutoff: float = 0.0  # of a search
    start: float = 0.0  # the clock at step 0, or of a search in a sheared box
    step: float = 0.0  # the time step
    steps: int = 0
    every: int = 1  # the number of steps between frames
    index: int = 0  # the steps taken so far
    constraints: Constraints = field(init=False)

    def __post_init__(self) -> None:
        listed = self.parameters.get("constraints", []) if self.model == "xpbd" else []
        self.constraints = read_constraints(listed, self.id, self.dimension)

    @property
    def count(self) -> int:
        return len(self.id)

    @property
    def time(self) -> float:
        return self.start + self.index * self.step

    @property
    def intervals(self) -> list[int]:
        """The number of steps from each frame to the next."""
        return [min(self.every, self.steps - done) for done in range(0, self.steps, self.every)]


# None means that the case was changed in place.
State = tuple[ArrayLike, ArrayLike] | tuple[ArrayLike, ArrayLike, Mapping[str, ArrayLike]] | None
StepFunction = Callable[[Case], State]
RunFunction = Callable[[Case], Iterable[State]]
SearchFunction = Callable[[Case], tuple[ArrayLike, ArrayLike]]


def _take_state(case: Case, state: State) -> None:
    if state is None:
        return
    if not isinstance(state, tuple) or len(state) not in (2, 3):
        raise TypeError(
            f"a state is (position, velocity), (position, velocity, columns) or None, not {type(state).__name__}"
        )
    case.position, case.velocity = np.asarray(state[0]), np.asarray(state[1])
    if len(state) == 3:
        case.columns.update({name: np.asarray(values) for name, values in state[2].items()})


def choose_run(step: StepFunction | None, run: RunFunction | None) -> RunFunction | None:
    """A step function is a run that takes its steps one by one."""
    if step is None:
        return run
    if run is not None:
        raise TypeError("give `step` or `run`, not both")
    if inspect.isgeneratorfunction(step):
        raise TypeError("a function that yields its frames is given as `run`, not as `step`")

    def take_steps(case: Case) -> Iterable[State]:
        for interval in case.intervals:
            for _ in range(interval):
                _take_state(case, step(case))
                case.index += 1
            yield None

    return take_steps


@dataclass(slots=True, eq=False)
class Frame:
    """A state whose shapes have been checked. A vector has three components, and z is 0 in 2D unless it was given."""

    step: int
    position: Floats
    velocity: Floats
    columns: dict[str, Floats]


def _vectors(name: str, values: ArrayLike, count: int, dimension: int) -> Floats:
    array = np.asarray(values)
    if array.shape not in ((count, dimension), (count, 3)):
        raise ValueError(f"`{name}` has the shape {array.shape}, not {(count, dimension)}")
    padded = np.zeros((count, 3))
    np.copyto(padded[:, : array.shape[1]], array)
    return padded


def _scalars(name: str, values: ArrayLike, count: int) -> Floats:
    array = np.asarray(values)
    if array.shape != (count,):
        raise ValueError(f"the column {name!r} has the shape {array.shape}, not {(count,)}: one number per particle")
    return array.astype(np.float64, casting="same_kind")


def frames(run: RunFunction, case: Case) -> Generator[Frame, None, None]:
    """Runs the case, and gives the frame of step 0, as the case has it, and then each that the solver makes."""
    count, dimension, intervals, declared = case.count, case.dimension, case.intervals, set(case.columns)
    inputs = set() if case.model == "own" else declared  # no run changes these

    def frame(step: int) -> Frame:
        return Frame(
            step,
            _vectors("position", case.position, count, dimension),
            _vectors("velocity", case.velocity, count, dimension),
            {name: _scalars(name, values, count) for name, values in case.columns.items() if name not in inputs},
        )

    yield frame(0)
    made = run(case)
    if not isinstance(made, Iterable) or isinstance(made, tuple):
        raise TypeError("`run` must yield a state for each of `case.intervals`; one step is given as `step`")
    states, step, names = iter(made), 0, None
    for number, interval in enumerate(intervals, 1):
        try:
            state = next(states)
        except StopIteration:
            raise ValueError(f"`run` yielded {number - 1} frames, and `case.intervals` has {len(intervals)}") from None
        _take_state(case, state)
        case.index = step = step + interval
        names = declared | (set(case.columns) & {"energy"}) if names is None else names
        for name in sorted(names ^ set(case.columns)):
            raise ValueError(f"the column {name!r} must be 'energy' or in `world.columns`, and be in every frame")
        latest = frame(step)
        # Before the last frame is handed over, so that `run` cleans up, and an error there still counts.
        if number == len(intervals):
            for _ in states:
                raise ValueError(f"`run` yielded more frames than the {len(intervals)} of `case.intervals`")
        yield latest


def find_pairs(search: SearchFunction, case: Case) -> tuple[Integers, Integers]:
    """Calls a search, and checks that it gave indices of particles."""
    count, pairs = case.count, search(case)
    if not isinstance(pairs, tuple) or len(pairs) != 2:
        raise TypeError("`neighbors` must return a tuple (i, j) of two arrays of indices")
    i, j = np.asarray(pairs[0]), np.asarray(pairs[1])
    if i.ndim != 1 or i.shape != j.shape:
        raise ValueError(f"`neighbors` must return two flat arrays of one length, not of {i.shape} and {j.shape}")
    for indices in (i, j) if i.size else ():
        if indices.dtype.kind not in "iu" or indices.min() < 0 or indices.max() >= count:
            raise ValueError(f"`neighbors` must return whole numbers from 0 to {count - 1}: indices, not ids")
    return i.astype(np.int64), j.astype(np.int64)


def to_json_value(value: object) -> object:
    """Lets a description hold NumPy's arrays and numbers."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"JSON cannot hold a {type(value).__name__}")
