"""Shared by the checks of Python apps. The last line on standard output is the verdict, and the rest is the log."""

import os
import sys
import traceback

import numpy as np


def fail(reason):
    print(reason)
    sys.exit(1)


def expect_the_device(app, name):
    """gpuenv-smoke has vouched for $GPUENV_DEVICE. Under ROCm that holds two names, and an app may give either."""
    name = name.strip()
    wanted = os.environ.get("GPUENV_DEVICE", name)
    if not name or name not in wanted:
        fail(f"{app} chose {name or 'a device with no name'}, and not {wanted}")


def relative_error(got, expected):
    """The largest difference, as a share of the largest expected value. Zeros score 1, and a NaN gives a NaN."""
    got, expected = np.asarray(got, np.float64), np.asarray(expected, np.float64)
    return np.abs(got - expected).max() / np.abs(expected).max()


def expect_close(what, got, expected, reference, bound):
    error = relative_error(got, expected)
    if not error <= bound:
        fail(f"{what}: off by {error:.1e} from {reference}, where {bound:.0e} is allowed")
    return error


def run_check(app, **modes):
    """Calls the mode that the command line names, and prints the verdict that it gives back."""
    if len(sys.argv) != 2 or sys.argv[1] not in modes:
        fail(f"usage: {sys.argv[0]} {'|'.join(modes)}")
    try:
        print(modes[sys.argv[1]]())
    except Exception as error:
        traceback.print_exc()
        reason = str(error).strip().partition("\n")[0]
        fail(f"{app} stopped: {reason or type(error).__name__}")
