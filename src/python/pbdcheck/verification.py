"""Judges Python functions, in this process."""

from __future__ import annotations

import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .callbacks import Callbacks
from .case import RunFunction, SearchFunction, StepFunction, choose_run, to_json_value
from .library import Handle, library
from .results import Results, read_results

FilePath = str | os.PathLike[str]
Experiment = FilePath | Mapping[str, Any]


def _to_json(value: object) -> str:
    """JSON is YAML too. A path becomes absolute, since the file that holds it is elsewhere."""

    def convert(item: object) -> object:
        return os.path.abspath(item) if isinstance(item, os.PathLike) else to_json_value(item)

    return json.dumps(value, default=convert, ensure_ascii=False, allow_nan=False, indent=1)


def _save_experiment(experiment: Mapping[str, Any], folder: Path, number: int) -> Path:
    particles = experiment.get("particles")
    for key in ("file", "mesh", "state"):
        if isinstance(particles, Mapping) and (files := particles.get(key)):
            particles = {**particles, key: [Path(file) for file in files] if isinstance(files, list) else Path(files)}
            experiment = {**experiment, "particles": particles}
    path = folder / ("experiment.yaml" if number == 1 else f"experiment-{number}.yaml")
    path.write_text(_to_json(dict(experiment)), encoding="utf-8")
    return path


def _register(
    handle: Handle,
    description: Mapping[str, Any],
    run: RunFunction | None,
    neighbors: SearchFunction | None,
    keep_going: bool,
) -> Callbacks:
    """Leaves it to the library to say what else is wrong with the description."""
    models = description.get("models") if isinstance(description, Mapping) else None
    if not isinstance(models, list | tuple) or not all(isinstance(model, str) for model in models):
        raise TypeError("the description must be a dict with a list of 'models', as in {'models': ['own'], ...}")
    stepped = [model for model in dict.fromkeys(models) if model != "neighbors"]
    if bool(stepped) != (run is not None):
        raise TypeError("give `step` or `run` if, and only if, the description lists a model other than 'neighbors'")
    if ("neighbors" in models) != (neighbors is not None):
        raise TypeError("give `neighbors` if, and only if, the description lists 'neighbors' among its models")
    world = description.get("world")
    columns = world.get("columns") if isinstance(world, Mapping) else None
    further = [name for name in columns if name != "energy"] if isinstance(columns, Mapping) else []
    callbacks = Callbacks(handle, further, keep_going)
    handle.option("description", _to_json(dict(description)))
    if run is not None:
        for model in stepped:
            callbacks.register_run(model, run)
    if neighbors is not None:
        callbacks.register_search(neighbors)
    return callbacks


def verify(
    description: Mapping[str, Any],
    *,
    step: StepFunction | None = None,
    run: RunFunction | None = None,
    neighbors: SearchFunction | None = None,
    experiments: Experiment | Iterable[Experiment] | None = None,
    overrides: Mapping[str, Any] | None = None,
    seed: int | None = None,
    out: FilePath | None = None,
    baseline: FilePath | None = None,
    figures: bool = False,
    fail_fast: bool = False,
    keep_going: bool = False,
) -> Results:
    """Judges a solver by what its description claims. A failed check is a result: see `Results.assert_passed`.

    `step(case)` takes one step; or `run(case)` yields a state after each of `case.intervals`. `neighbors(case)`
    returns the indices (i, j) of the pairs nearer than `case.cutoff`, in both directions.

    `experiments` are files, folders, built-in names or dicts; a failure's `replay` is one too. `overrides` maps
    keys of theirs, such as "time.step", to values. Without `out`, files are kept only if there is a replay, in a
    temporary folder. An exception in your code ends the call, or with `keep_going` gives the verdict "error".
    """
    __tracebackhide__ = True
    if figures and out is None:
        raise TypeError("`figures` needs `out`, the folder for them")
    if isinstance(experiments, str | os.PathLike | Mapping):
        experiments = [experiments]
    listed = [] if experiments is None else list(experiments)
    if experiments is not None and not listed:
        raise ValueError("`experiments` is empty; leave it out for those that the description implies")
    handle = Handle()
    callbacks = _register(handle, description, choose_run(step, run), neighbors, keep_going)
    scratch, is_needed = Path(tempfile.mkdtemp(prefix="pbdcheck-")), False
    # Absolute, since the user's code may change the current folder.
    folder = scratch / "results" if out is None else Path(out).absolute()
    try:
        for number, experiment in enumerate(listed, 1):
            path = _save_experiment(experiment, scratch, number) if isinstance(experiment, Mapping) else experiment
            handle.option("experiment", path)
        for key, value in (overrides or {}).items():
            handle.option("set", f"{key}={_to_json(value)}")
        if seed is not None:
            handle.option("seed", str(seed))
        if baseline is not None:
            handle.option("baseline", baseline)
        handle.option("out", folder)
        handle.option("figures", json.dumps(bool(figures)))
        handle.option("scenes", json.dumps(out is not None))
        handle.option("fail-fast", json.dumps(bool(fail_fast)))
        results = callbacks.relay.run(lambda: read_results(handle, library().pbdcheck_verify(handle.pointer)))
        is_needed = out is None and any(result.replay for result in results)
        results.folder = folder if is_needed or out is not None else None
        return results
    finally:
        if not is_needed:
            shutil.rmtree(scratch, ignore_errors=True)
        callbacks.close_run()
