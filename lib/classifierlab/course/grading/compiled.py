"""Compiles the library's inner loops once, in the grader, so that it costs no student any of their time."""

import re
import sys
import threading
import time
from pathlib import Path

CACHE_FOLDERS: dict[str, Path] = {}
"""The folders of compiled code, by the names that numba would give them inside a NUMBA_CACHE_DIR."""

_lock = threading.Lock()


def compile_for(code: list[str]) -> None:
    """Compile, or find what is compiled already, the first time that some code imports the library."""
    if not any(re.search(r"\b(import|from)\b.*\bclassifierlab\b(?!\.course)", text) for text in code):
        return
    from numba.core.caching import UserProvidedCacheLocator  # slow to import, and seldom needed
    from numba.core.dispatcher import Dispatcher

    from ..warming import warm

    with _lock:
        if CACHE_FOLDERS:
            return
        while not warm():  # another process is at it
            time.sleep(1)
        ours = [module for name, module in list(sys.modules.items()) if name.startswith("classifierlab.")]
        for loop in [value for module in ours for value in vars(module).values()]:
            if isinstance(loop, Dispatcher) and loop.stats.cache_path:
                name = UserProvidedCacheLocator.get_suitable_cache_subpath(loop.py_func.__code__.co_filename)
                CACHE_FOLDERS[name] = Path(loop.stats.cache_path)
