"""The results of a verification, for a program, a notebook or a test."""

from __future__ import annotations

import json
import os
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from .library import Handle, encode, library
from .threads import Relay

if TYPE_CHECKING:
    import pandas

BAD_INPUT = 2
MOST_PROBLEMS_SHOWN = 10

_TABLE_COLUMNS = ("experiment", "check", "backend", "verdict", "measured", "limit")
_COLORS = {"pass": "#2e8540", "fail": "#d9363e", "skip": "#b07d00", "error": "#b546c8"}


class BadInput(ValueError):
    """The description, an experiment, an option or a saved folder is not valid."""


class NotPassed(AssertionError):
    """A check failed, or could not be judged."""


@dataclass(frozen=True)
class Result:
    """What one check says of one solver on one experiment. The names are those of report.json."""

    experiment: str
    check: str
    backend: str
    verdict: Literal["pass", "fail", "skip", "error"]
    measured: str
    limit: str
    outcome: str
    reason: str
    unanswered: bool
    replay: str
    failed_step: int
    metrics: dict[str, float] = field(repr=False)

    @property
    def _heading(self) -> str:
        values = f": {self.measured}" * bool(self.measured) + f" (limit: {self.limit})" * bool(self.limit)
        return f"{self.experiment}: {self.check} on {self.backend}{values}"

    @property
    def _details(self) -> str:
        unanswered = "\nthis leaves the check unanswered" * self.unanswered
        return self.reason + unanswered + f"\nreplay: {self.replay}" * bool(self.replay)

    def __str__(self) -> str:
        return f"{self.verdict}  {self._heading}\n{textwrap.indent(self._details, '    ')}".rstrip()


def _verdict_html(verdict: str) -> str:
    return f'<b style="color: {_COLORS[verdict]}">{verdict}</b>'


def _text_html(text: str) -> str:
    return f'<pre style="white-space: pre-wrap; margin: 0.2em 0 0.8em 1.5em">{escape(text)}</pre>'


def _table_html(results: Iterable[Result]) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f'<{tag} style="text-align: left">{cell}</{tag}>' for cell in cells) + "</tr>"

    def cell(result: Result, name: str) -> str:
        return _verdict_html(result.verdict) if name == "verdict" else escape(getattr(result, name))

    names = (*_TABLE_COLUMNS, "reason")
    rows = "".join(row("td", (cell(result, name) for name in names)) for result in results)
    return f"<table><thead>{row('th', names)}</thead><tbody>{rows}</tbody></table>"


class Results:
    """A sequence of `Result`. It is true only if every question was answered, and the answers were good."""

    def __init__(self, status: int, summary: str, saved: dict[str, Any]) -> None:
        self.status = status  # the command's exit status
        self.summary = summary  # all that the command would print
        self.messages: str = saved["messages"].strip()  # the part of it that is about the run as a whole
        self.folder: Path | None = None  # the output folder, if it was kept
        self._errors = saved["errors"] or {"columns": ["experiment", "backend", "h", "error"], "rows": [], "unread": []}
        self._results = []
        for entry in saved["results"]:
            entry["metrics"] = {name: float(value) for name, value in entry["metrics"].items()}
            self._results.append(Result(**{member.name: entry[member.name] for member in fields(Result)}))

    def __iter__(self) -> Iterator[Result]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __getitem__(self, index: int) -> Result:
        return self._results[index]

    def __bool__(self) -> bool:
        return self.passed

    @property
    def passed(self) -> bool:
        return self.status == 0

    @property
    def failures(self) -> list[Result]:
        return [result for result in self if result.verdict == "fail"]

    def assert_passed(self) -> None:
        """Raises `NotPassed`, with the reasons and the replays, unless the status is 0."""
        __tracebackhide__ = True
        if not self.passed:
            raise NotPassed(repr(self))

    @property
    def verdicts(self) -> pandas.DataFrame:
        """A row per result, with a column for each of its members, each varied key and each metric."""
        import pandas

        names = [member.name for member in fields(Result) if member.name != "metrics"]
        settings = self._errors.get("settings", {})
        keys = dict.fromkeys(key for setting in settings.values() for key in setting)
        metrics = dict.fromkeys(name for result in self for name in result.metrics if name not in [*names, *keys])
        rows = [
            result.metrics | settings.get(result.experiment, {}) | {name: getattr(result, name) for name in names}
            for result in self
        ]
        return pandas.DataFrame(rows, columns=[*names, *keys, *metrics])

    @property
    def errors(self) -> pandas.DataFrame:
        """A row per rung of each ladder, as in errors.csv."""
        import pandas

        for cause in self._errors["unread"]:
            warnings.warn(f"the rungs of a ladder are missing: {cause}", stacklevel=2)
        frame = pandas.DataFrame(self._errors["rows"], columns=self._errors["columns"])
        return frame.astype({"h": float, "error": float})

    def _counts(self) -> str:
        counts = Counter(result.verdict for result in self)
        errors = f", {counts['error']} could not run" * bool(counts["error"])
        whole = {0: "passed", 1: "failed"}.get(self.status, "gave no full answer")
        return f"pbdcheck {whole}: {counts['pass']} passed, {counts['fail']} failed, {counts['skip']} skipped{errors}"

    def _problems(self) -> list[tuple[Result, str]]:
        """The first result of each kind, and what else is of that kind. Failures come first."""
        problems = [result for result in self if result.verdict in ("fail", "error") or result.unanswered]
        if not problems and self.status > BAD_INPUT:  # the cause is then a check that measured nothing anywhere
            measured = {result.check for result in self if result.verdict == "pass" or result.outcome}
            problems = [result for result in self if result.check not in measured]
        kinds: dict[tuple[str, ...], list[Result]] = {}
        for result in sorted(problems, key=lambda result: result.verdict != "fail"):
            kind = (result.check, result.backend) if result.verdict == "fail" else (result.reason,)
            kinds.setdefault((result.verdict, *kind), []).append(result)

        def name_others(others: list[Result]) -> str:
            names = list(dict.fromkeys(other.experiment for other in others))
            return f"{len(others)} more like it, in {', '.join(names[:4])}{', ...' * (len(names) > 4)}" * bool(others)

        return [(first, name_others(others)) for first, *others in kinds.values()]

    def __repr__(self) -> str:
        problems = self._problems()
        parts = [f"{first}\n    {others}".rstrip() for first, others in problems[:MOST_PROBLEMS_SHOWN]]
        if len(problems) > MOST_PROBLEMS_SHOWN:
            parts.append(f"and {len(problems) - MOST_PROBLEMS_SHOWN} more kinds, which `summary` has")
        return "\n\n".join(part for part in (self._counts(), *parts, self.messages) if part)

    def _repr_html_(self) -> str:
        problems = "".join(
            f"<div>{_verdict_html(first.verdict)} {escape(first._heading)}</div>"
            + _text_html(f"{first._details}\n{others}".rstrip())
            for first, others in self._problems()
        )
        messages = _text_html(self.messages) if self.messages else ""
        # The classes keep MathJax from reading a name with $ in it as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{self._counts()}</b></p>{problems}{messages}'
            f"<details><summary>All {len(self)} results</summary>{_table_html(self)}</details></div>"
        )


def read_results(handle: Handle, status: int) -> Results:
    summary = library().pbdcheck_summary(handle.pointer).decode(errors="replace")
    if status == BAD_INPUT:
        raise BadInput(summary.strip().removeprefix("pbdcheck: "))
    saved = library().pbdcheck_json(handle.pointer)
    if saved is None:
        raise MemoryError
    return Results(status, summary, json.loads(saved))


def load(folder: str | os.PathLike[str]) -> Results:
    """Reads the last run in an output folder, and changes nothing there."""
    handle, path = Handle(), encode(folder)
    results = Relay(handle).run(lambda: read_results(handle, library().pbdcheck_load(handle.pointer, path)))
    results.folder = Path(folder)
    return results
