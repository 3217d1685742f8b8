"""Runs `mkdocs` or `pelican` with the arguments that follow, and prints the seconds spent in metagen's plugin."""

import atexit
import importlib
import runpy
import sys
import time
from functools import wraps

spent = 0.0


def timed(function):
    @wraps(function)
    def wrapper(*arguments, **named):
        global spent
        start = time.perf_counter()
        try:
            return function(*arguments, **named)
        finally:
            spent += time.perf_counter() - start

    return wrapper


def time_mkdocs():
    from mkdocs.commands import build  # noqa: F401  The host's own imports are not the plugin's.
    from mkdocs.plugins import PluginCollection

    timed(importlib.import_module)("mkdocs_metagen.plugin")
    register = PluginCollection._register_event

    def register_timed(self, event, method, plugin_name=None):
        is_ours = plugin_name == "metagen" and hasattr(method, "__self__")
        register(self, event, timed(method) if is_ours else method, plugin_name)

    PluginCollection._register_event = register_timed


def time_pelican():
    import pelican  # noqa: F401

    plugin = timed(importlib.import_module)("pelican_metagen.plugin")
    for name in ("_configure", "_prepare", "_start", "_note", "_finish"):
        setattr(plugin, name, timed(getattr(plugin, name)))


sys.argv = sys.argv[1:]
{"mkdocs": time_mkdocs, "pelican": time_pelican}[sys.argv[0]]()
atexit.register(lambda: print(spent))
runpy.run_module(sys.argv[0], run_name="__main__")
