"""Runs programs and waits for things, never without a limit."""

import subprocess
import time
from contextlib import contextmanager

PATIENCE = 180
"""Seconds. Far more than anything takes on a busy machine."""


def output_of(*command, check=True, **options):
    """What a program prints, in bytes."""
    done = subprocess.run(command, capture_output=True, timeout=PATIENCE, **options)
    assert not (check and done.returncode), done.stderr.decode(errors="replace")
    return done.stdout


@contextmanager
def started(*command, **options):
    """A process that ends with the block, by force if it must."""
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(timeout=10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait(timeout=PATIENCE)


def wait_until(condition, what):
    """Gives the first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.05)
    return result
