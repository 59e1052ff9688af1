"""A user's Python functions as the functions of the C API."""

from __future__ import annotations

import json
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from .case import Box, Case, Floats, Frame, RunFunction, SearchFunction, Unsupported, find_pairs, frames
from .library import FUNCTION, Handle, library
from .threads import Relay, Stopped

T = TypeVar("T")

# Frames pass between the threads in batches, since a handover costs more than a small step.
SECONDS_PER_BATCH = 0.02
PARTICLES_PER_BATCH = 1 << 18

LONGEST_TRACEBACK = 1500  # bytes; a reason has room for its end


class _Failed(Exception):
    """Has the traceback of an exception that only makes the verdict an error."""


def _column(c: int, name: str, width: int | None = None) -> Floats:
    """The library's own array, which lasts until the end of the run."""
    count = library().pbdcheck_count(c)
    return np.ctypeslib.as_array(library().pbdcheck_column(c, name.encode()), (count, width) if width else (count,))


def _number(c: int, name: str) -> float:
    return float(library().pbdcheck_number(c, name.encode()))


def _read_case(c: int, further_columns: Sequence[str]) -> Case:
    dimension, model = int(_number(c, "dimension")), library().pbdcheck_text(c, b"model").decode()
    size, origin, periodic, is_open, tilt = (
        np.array(library().pbdcheck_vector(c, f"box.{name}".encode())[:dimension])
        for name in ("size", "origin", "periodic", "open", "tilt")
    )
    shear = _number(c, "box.shear")
    if model != "own":
        listed = library().pbdcheck_text(c, b"columns").decode() if model == "pbd" else ""
        further_columns = listed.split(",") if listed else []
    case = Case(
        model=model,
        parameters={} if model == "neighbors" else json.loads(library().pbdcheck_text(c, b"parameters")),
        dimension=dimension,
        box=Box(size, origin, periodic != 0, is_open != 0, tilt, shear) if size.any() else None,
        position=_column(c, "position", 3)[:, :dimension].copy(),
        velocity=_column(c, "velocity", 3)[:, :dimension].copy(),
        force=_column(c, "force", 3)[:, :dimension].copy(),
        id=_column(c, "id").astype(np.int64),
        radius=_column(c, "radius").copy(),
        mass=_column(c, "mass").copy(),
        fixed=_column(c, "fixed") != 0,
        columns={name: _column(c, name).copy() for name in further_columns},
    )
    if model == "neighbors":
        case.cutoff, case.start = _number(c, "cutoff"), _number(c, "time.now") if shear else 0.0
    else:
        case.start, case.step = _number(c, "time.now"), _number(c, "time.step")
        case.steps, case.every = int(_number(c, "time.steps")), int(_number(c, "time.every"))
    return case


def _describe(case: Case) -> str:
    particles = f"{case.count} particle{'' if case.count == 1 else 's'} in {case.dimension}D"
    if case.model == "neighbors":
        return f"pbdcheck was searching {particles}, with the cutoff {case.cutoff:g}"
    return f"pbdcheck was running {particles}, and had taken {case.index} of {case.steps} steps of {case.step:g}"


class Callbacks:
    """Its methods run on the library's thread, except the jobs that they hand to the relay."""

    def __init__(self, handle: Handle, further_columns: Sequence[str], keep_going: bool) -> None:
        self.relay = Relay(handle)
        self._handle, self._further_columns, self._keep_going = handle, further_columns, keep_going
        self._registered: list[object] = []  # ctypes frees a callback with its object
        self._unfinished: Generator[Frame, None, None] | None = None

    def close_run(self) -> None:
        """On the calling thread: lets a run that the library has left clean up."""
        if self._unfinished is not None:
            self._unfinished.close()
            self._unfinished = None

    def _call_user(self, case: Case, job: Callable[[], T]) -> T:
        def guarded() -> T | Unsupported | _Failed:
            __tracebackhide__ = True
            try:
                return job()
            except Unsupported as reason:
                return reason
            except Exception as exception:
                # As add_note does, which Python 3.10 lacks.
                vars(exception).setdefault("__notes__", []).append(_describe(case))
                if not self._keep_going:
                    raise
                return _Failed(traceback.format_exc().rstrip())

        outcome = self.relay.on_caller(guarded)
        if isinstance(outcome, Unsupported | _Failed):
            raise outcome
        return outcome

    def _register(self, model: str, function: Callable[[int], None]) -> None:
        relay = self.relay

        def callback(c: int, _: int) -> int:
            try:
                function(c)
            except Unsupported as reason:
                return int(library().pbdcheck_decline(c, str(reason).encode(errors="replace")))
            except _Failed as failure:
                return int(library().pbdcheck_error(c, str(failure).encode(errors="replace")[-LONGEST_TRACEBACK:]))
            except Stopped:
                return 1
            except BaseException as exception:  # noqa: BLE001 (ctypes would drop it, and return 0)
                relay.raise_on_caller(exception)
                return 1
            return 0

        self._registered.append(FUNCTION(callback))
        library().pbdcheck_register(self._handle.pointer, model.encode(), self._registered[-1], None)

    def register_search(self, search: SearchFunction) -> None:
        def list_pairs(c: int) -> None:
            case, add = _read_case(c, ()), library().pbdcheck_add_neighbor
            first, second = self._call_user(case, lambda: find_pairs(search, case))
            for i, j in zip(first.tolist(), second.tolist(), strict=True):
                add(c, i, j)

        self._register("neighbors", list_pairs)

    def _next_frames(self, run: RunFunction, case: Case, is_first: bool) -> list[Frame]:
        __tracebackhide__ = True
        if is_first or self._unfinished is None:
            self.close_run()
            self._unfinished = frames(run, case)
            next(self._unfinished)  # the start, which the library has
        batch, end = [], time.monotonic() + SECONDS_PER_BATCH
        for frame in self._unfinished:
            batch.append(frame)
            is_full = len(batch) * len(frame.position) >= PARTICLES_PER_BATCH or time.monotonic() > end
            # The library ends a run that has blown up, so the user's code does not see that state again.
            if is_full or not (np.isfinite(frame.position).all() and np.isfinite(frame.velocity).all()):
                break
        return batch

    def _steps(self, run: RunFunction, c: int) -> Generator[None, None, None]:
        """Yields after each step. The library reads only frames, so the other steps change nothing."""
        case = _read_case(c, self._further_columns)
        position, velocity = _column(c, "position", 3), _column(c, "velocity", 3)
        ready: deque[Frame] = deque()
        for number, interval in enumerate(case.intervals):
            for _ in range(interval - 1):
                yield
            if not ready:
                ready.extend(self._call_user(case, partial(self._next_frames, run, case, number == 0)))
            frame = ready.popleft()
            position[:], velocity[:] = frame.position, frame.velocity
            for name, values in frame.columns.items():
                _column(c, name)[:] = values
            yield

    def register_run(self, model: str, run: RunFunction) -> None:
        steps: Iterator[None] = iter(())
        number = library().pbdcheck_number

        def take_step(c: int) -> None:
            nonlocal steps
            if number(c, b"time.index") == 0:
                steps = self._steps(run, c)
            next(steps)

        self._register(model, take_step)
