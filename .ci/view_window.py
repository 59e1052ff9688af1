"""Drives the real window under an Xvfb of its own, with input events from xdotool. Takes the path of pbdcheck.

The window prints what each frame shows (PBDCHECK_VIEW_TRACE), so every step waits for its effect and not for a time.
"""

import json
import os
import re
import struct
import subprocess
import sys
import tempfile
import threading
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

Frame = dict[str, Any]

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
PATIENCE = 120  # seconds, which only a failure uses up
NO_DISPLAY = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
ENVIRONMENT = {**NO_DISPLAY, "OMP_NUM_THREADS": "1", "LP_NUM_THREADS": "1"}
ON_REFERENCE = ["discs.yaml", "--backend", "reference"]

# Disc 7 stays in the middle of the picture. Disc 3 goes round at the speed 1, clear of it.
DISCS = """\
name: "discs %s%n ## é λ"
model: pbd
box: {size: [8, 8]}
particles:
  list:
    - {id: 3, x: 1, y: 1, fx: 1}
    - {id: 7, x: 4, y: 4, radius: 1}
parameters: {sweep: jacobi}
time: {end: 1, step: 2^-6}
"""


def setUpModule() -> None:
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    os.chdir(folder.name)
    Path("discs.yaml").write_text(DISCS, encoding="utf-8")
    # It picks a free display, and prints the number once it is ready.
    options = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(["Xvfb", *options], stdout=subprocess.PIPE, text=True)
    unittest.addModuleCleanup(server.communicate)
    unittest.addModuleCleanup(server.terminate)
    assert server.stdout
    ENVIRONMENT["DISPLAY"] = f":{int(server.stdout.readline())}"


def pbdcheck(status: int, *words: str, environment: dict[str, str] = ENVIRONMENT) -> str:
    done = subprocess.run(
        [PROGRAM, *words], env=environment, capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert done.returncode == status, f"{words} ended with {done.returncode}, not {status}:\n{done.stdout}{done.stderr}"
    return done.stdout + done.stderr


def xdotool(*words: object) -> str:
    return subprocess.check_output(["xdotool", *map(str, words)], env=ENVIRONMENT, text=True, timeout=PATIENCE).strip()


class Window:
    def __init__(self, *words: str) -> None:
        environment = {**ENVIRONMENT, "PBDCHECK_VIEW_TRACE": "1"}
        self.process = subprocess.Popen([PROGRAM, "view", *words], env=environment, stdout=subprocess.PIPE, text=True)
        self.frame: Frame = {}
        self.has_ended = False
        self.changed = threading.Condition()
        threading.Thread(target=self.read_frames, daemon=True).start()
        self.id = ""

    def read_frames(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                with self.changed:
                    self.frame = json.loads(line)
                    self.changed.notify()
        with self.changed:
            self.has_ended = True
            self.changed.notify()

    def close(self) -> None:
        self.process.kill()
        self.process.wait()

    def wait(self, what: str, holds: Callable[[Frame], object]) -> Frame:
        def is_reached() -> bool:
            return bool(self.frame and not self.frame["busy"] and holds(self.frame))

        with self.changed:
            self.changed.wait_for(lambda: is_reached() or self.has_ended, PATIENCE)
            assert is_reached(), f"waited in vain for {what}. The last frame was {self.frame}"
            return self.frame

    def focus(self) -> None:
        """There is no window manager to do it."""
        self.wait("the panels", lambda frame: "scene" in frame["widgets"])
        self.id = xdotool("search", "--sync", "--onlyvisible", "--name", "pbdcheck view")
        xdotool("windowfocus", "--sync", self.id)

    def move_to(self, widget: str, across: float) -> None:
        x, y, width, height = self.wait(widget, lambda frame: widget in frame["widgets"])["widgets"][widget]
        xdotool("mousemove", "--window", self.id, int(x + across * width), y + height // 2)

    def press(self, widget: str, across: float = 0.5) -> None:
        self.move_to(widget, across)
        self.wait(f"the mouse over {widget}", lambda frame: frame["hovered"] == widget)
        xdotool("mousedown", 1)
        self.wait(f"the press on {widget}", lambda frame: frame["held"] == widget)

    def release(self) -> None:
        xdotool("mouseup", 1)
        self.wait("the release", lambda frame: frame["held"] is None)

    def click(self, widget: str, across: float = 0.5) -> None:
        self.press(widget, across)
        self.release()

    def enter(self, field: str, text: str) -> None:
        self.press(field)
        xdotool("mouseup", 1, "key", "ctrl+a", "type", "--delay", 0, "--", text)
        xdotool("key", "Return")
        self.wait(f"the end of the edit of {field}", lambda frame: frame["held"] is None)


class Interaction(unittest.TestCase):
    def test_a_user_pauses_changes_picks_and_saves(self) -> None:
        window = Window(*ON_REFERENCE)
        self.addCleanup(window.close)
        window.focus()
        window.wait("the run to go on", lambda frame: frame["playing"] and frame["step"] >= 4)

        window.click("play")
        paused = window.wait("the pause", lambda frame: not frame["playing"])["step"]
        window.click("step")
        window.wait("one more step", lambda frame: frame["step"] == paused + 1)
        xdotool("key", "Left")
        window.wait("the step before", lambda frame: frame["step"] == paused)
        window.click("scrub", 0.01)
        window.wait("an earlier step", lambda frame: frame["step"] < paused)
        xdotool("key", "r")
        window.wait("the start", lambda frame: frame["step"] == 0)
        xdotool("key", "Right")
        window.wait("the first step", lambda frame: frame["step"] == 1)

        key = "parameters.relaxation"
        window.press(f"{key} slider 0", 0.9)
        window.move_to(f"{key} slider 0", 0.4)
        window.wait("the slider to follow", lambda frame: 0.2 < float(frame["controls"][key]) < 0.6)
        window.release()
        relaxation = window.frame["controls"][key]

        window.enter(key, "-2")
        refused = window.wait("a message", lambda frame: "relaxation" in frame["message"])
        self.assertEqual(refused["controls"][key], relaxation)
        window.enter("time.step", "2^-5")
        window.wait("the new time step", lambda frame: frame["controls"]["time.step"] == "0.03125")

        window.click("scene")
        window.wait("disc 7 to be picked", lambda frame: frame["picked"] == 7 and "unpick" in frame["widgets"])
        camera = window.frame["camera"]
        xdotool("click", 4)
        window.wait("the zoom", lambda frame: frame["camera"]["half_height"] < camera["half_height"])
        window.press("scene")
        window.move_to("scene", 0.7)
        window.wait("the pan", lambda frame: frame["camera"]["target"][0] < camera["target"][0] - 1)
        window.release()
        self.assertEqual(window.frame["picked"], 7)

        window.click("save")
        saved = window.wait("the save", lambda frame: frame["saved"])["saved"]
        xdotool("key", "ctrl+q")
        self.assertEqual(window.process.wait(PATIENCE), 0)

        text = Path(saved).read_text(encoding="utf-8")
        self.assertRegex(text, rf"relaxation\W+{re.escape(relaxation)}\b")
        self.assertRegex(text, r"step\W+(2\^-5|0\.03125)\b")
        pbdcheck(0, "run", saved, "-o", "saved.csv")
        rows = [line.split(",") for line in Path("saved.csv").read_text().splitlines() if not line.startswith("#")]
        first = dict(zip(rows[0], rows[1]))
        self.assertEqual((first["id"], float(first["x"]), float(first["y"])), ("3", 1 + 1 / 64, 1))
        pbdcheck(0, "verify", saved, "--backend", "reference", "--no-figures")


class CommandLine(unittest.TestCase):
    def screenshot(self, name: str, *words: str, environment: dict[str, str] = ENVIRONMENT) -> bytes:
        pbdcheck(0, "view", *ON_REFERENCE, "--size", "800x600", "--screenshot", name, *words, environment=environment)
        picture = Path(name).read_bytes()
        self.assertEqual((picture[1:4], struct.unpack(">II", picture[16:24])), (b"PNG", (800, 600)))
        return picture

    def test_a_screenshot_repeats_and_shows_its_step(self) -> None:
        third = self.screenshot("a.png", "--frames", "3", "--no-panels")
        self.screenshot("b.png", "--frames", "4", "--every", "3", "--no-panels")
        self.assertEqual(Path("b-000003.png").read_bytes(), third)
        self.assertNotEqual(Path("b.png").read_bytes(), third)
        self.assertEqual(self.screenshot("c.png", "--frames", "2", "--step", "3", "--no-panels"), third)

    def test_offscreen_needs_no_display_and_repeats(self) -> None:
        pictures = [
            self.screenshot(n, "--frames", "2", "--offscreen", environment=NO_DISPLAY) for n in ("d.png", "e.png")
        ]
        self.assertEqual(*pictures)

    def test_no_display_points_to_animate(self) -> None:
        self.assertIn("animate", pbdcheck(3, "view", *ON_REFERENCE, environment=NO_DISPLAY))

    def test_bad_input_is_named(self) -> None:
        self.assertIn("absent.yaml", pbdcheck(2, "view", "absent.yaml"))
        self.assertIn("99", pbdcheck(2, "view", *ON_REFERENCE, "--mark", "99", "--frames", "1"))


if __name__ == "__main__":
    unittest.main()
