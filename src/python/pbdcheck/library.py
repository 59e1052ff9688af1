"""The calls of pbdcheck.h."""

from __future__ import annotations

import ctypes
import functools
import os
import weakref
from importlib import resources

FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)


@functools.cache
def library() -> ctypes.CDLL:
    path = resources.files("pbdcheck") / "libpbdcheck.so"
    try:
        loaded = ctypes.CDLL(str(path))
    except OSError as cause:
        raise ImportError(f"pbdcheck's C library, which `pip install` builds, does not load: {cause}") from None
    handle, text, whole, size = ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int, ctypes.c_size_t
    numbers = ctypes.POINTER(ctypes.c_double)
    signatures: dict[str, tuple[type | None, ...]] = {
        "new": (handle,),
        "free": (None, handle),
        "register": (whole, handle, text, FUNCTION, handle),
        "option": (whole, handle, text, text),
        "verify": (whole, handle),
        "stop": (None, handle),
        "load": (whole, handle, text),
        "summary": (text, handle),
        "json": (text, handle),
        "count": (size, handle),
        "column": (numbers, handle, text),
        "number": (ctypes.c_double, handle, text),
        "vector": (numbers, handle, text),
        "text": (text, handle, text),
        "add_neighbor": (None, handle, size, size),
        "decline": (whole, handle, text),
        "error": (whole, handle, text),
        "brownian_increment": (None, ctypes.c_uint32, ctypes.c_int64, ctypes.c_double, ctypes.c_double, numbers),
    }
    for name, (result, *arguments) in signatures.items():
        function = getattr(loaded, f"pbdcheck_{name}")
        function.restype, function.argtypes = result, arguments
    return loaded


def encode(value: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"{value!r} has a null character")
    return encoded


class Handle:
    """A `Pbdcheck`, which is freed with this object."""

    def __init__(self) -> None:
        self.pointer: int = library().pbdcheck_new()
        if not self.pointer:
            raise MemoryError
        # Not at exit, when an interrupted verification may still be using it.
        weakref.finalize(self, library().pbdcheck_free, self.pointer).atexit = False

    def option(self, name: str, value: str | os.PathLike[str]) -> None:
        library().pbdcheck_option(self.pointer, name.encode(), encode(value))
