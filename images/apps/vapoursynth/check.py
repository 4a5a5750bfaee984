"""Runs double.vpy through vspipe, as an encoder's pipeline would."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from checking import expect_the_device, fail, run_check

WIDTH, HEIGHT = 144, 80
# The two programs extend the picture past its border in different ways.
MARGIN = 12


def device_name():
    # In a process of its own, since SNEEDIF aborts where there is no device.
    ask = "from vapoursynth import core; print(core.sneedif.DeviceInfo()['name'])"
    asked = subprocess.run([sys.executable, "-c", ask], stdout=subprocess.PIPE, text=True, check=False)
    if asked.returncode:
        fail("NNEDI3 finds no OpenCL device")
    return asked.stdout


def double():
    expect_the_device("NNEDI3", device_name())
    script = Path(__file__).with_name("double.vpy")
    vspipe = subprocess.run(["vspipe", script, "-"], stdout=subprocess.PIPE, check=False)
    if vspipe.returncode:
        fail(f"vspipe ended with status {vspipe.returncode}")
    frames = np.frombuffer(vspipe.stdout, np.uint8).reshape(4, HEIGHT, WIDTH)
    return frames[:, MARGIN:-MARGIN, MARGIN:-MARGIN].astype(int)


def compile_only():
    double()
    return "lists the card and compiles NNEDI3 for it; not run"


def compare():
    plain, right_plain, screened, right_screened = double()
    worst = np.abs(plain - right_plain).max()
    if worst > 2:
        fail(f"the doubled picture differs from the CPU's by up to {worst} of 255 levels")
    # The prescreeners judge 8 and 4 pixels at a time, which gives about 0.1. A bicubic resize would give 1.9.
    mean = np.abs(screened - right_screened).mean()
    if mean > 0.5:
        fail(f"with the prescreener, the doubled picture differs from the CPU's by {mean:.1f} levels on average")
    return f"NNEDI3 doubled a picture to {WIDTH}x{HEIGHT}, within {worst} of 255 levels of the CPU's"


run_check("VapourSynth", compare=compare, compile=compile_only)
