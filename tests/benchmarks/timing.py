"""Runs a command in a fresh copy of a folder, and measures all its processes together."""

import os
import resource
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float
    """The peak of resident memory."""
    printed: str


def measure(command, folder, scratch, keep_cache=False, change=None):
    """With `keep_cache`, the caches of the last run are there, as in CI. `change` edits the copy first."""
    copy, user_cache, project_cache = scratch / "run", scratch / "user-cache", scratch / "project-cache"
    shutil.copytree(folder, copy, symlinks=True)
    if keep_cache and project_cache.exists():
        project_cache.rename(copy / ".cache")
    for cache in [] if keep_cache else [user_cache, project_cache]:
        shutil.rmtree(cache, ignore_errors=True)
    if change:
        change(copy)
    os.sync()
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    cost = _run(command, copy, environment | {"XDG_CACHE_HOME": str(user_cache)}, scratch / "output")
    if (copy / ".cache").exists():
        (copy / ".cache").rename(project_cache)
    shutil.rmtree(copy)
    return cost


def _run(command, folder, environment, log):
    peak, done = 0, threading.Event()
    start, cpu_before = time.perf_counter(), _cpu_of_children()
    with (
        open(log, "w") as output,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=subprocess.DEVNULL) as process,
    ):
        threading.Thread(target=lambda: (process.wait(), done.set())).start()
        while not done.is_set():
            if time.perf_counter() - start > 3600:
                process.kill()  # Not by a timeout on the wait, which would poll and so blur the measure.
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                peak = max(peak, sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True))))
            done.wait(0.2)
    seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit(f"{command} failed")
    return Cost(seconds, _cpu_of_children() - cpu_before, peak / 1e6, log.read_text())


def _cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
