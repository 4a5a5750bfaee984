"""Draws a picture with stable-diffusion.cpp's command, on the device that it takes by default and on the processor."""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

import make_model
import numpy as np
from checking import expect_the_device, fail, run_check

SIDE = 32
# Of 255 levels. A card may multiply in half precision.
TOLERANCE = 6
FOLDER = Path(mkdtemp())
MODELS = {"t5xxl": make_model.text_encoder, "diffusion-model": make_model.transformer, "taesd": make_model.autoencoder}


def draw(*options):
    """Gives the log and the picture."""
    path = FOLDER / "picture.ppm"
    path.unlink(missing_ok=True)
    models = [f"--{option}={FOLDER / option}.safetensors" for option in MODELS]
    settings = f"--width {SIDE} --height {SIDE} --steps 2 --cfg-scale 1 --seed 1 --threads 1 --verbose".split()
    command = ["cyllama", "sd", "txt2img", *models, *settings, "--prompt", "a red cat", "--output", path, *options]
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    print(run.stdout, file=sys.stderr)
    if run.returncode != 0:
        fail(f"cyllama sd ended with status {run.returncode}")
    return run.stdout, np.frombuffer(path.read_bytes()[-3 * SIDE * SIDE :], np.uint8).astype(int)


def draw_on_the_device():
    if "avx2" not in Path("/proc/cpuinfo").read_text().split():
        fail("this build of stable-diffusion.cpp needs a processor with AVX2")
    # ggml passes over a CPU device unless it is named.
    if os.environ.get("GPUENV_LEVEL") == "cpu":
        os.environ.update(GGML_VK_VISIBLE_DEVICES="0", GGML_VK_DISABLE_COOPMAT="1")
    for option, make in MODELS.items():
        make().save(FOLDER / f"{option}.safetensors")

    log, picture = draw()
    listed = re.search(r"ggml_vulkan: 0 = (.*) \([^()]*\) \| uma", log)
    if not listed:
        fail("stable-diffusion.cpp lists no Vulkan device, and ran on the processor")
    expect_the_device("stable-diffusion.cpp", listed[1])
    for part in "t5", "flux", "taesd":
        if set(re.findall(rf"\b{part} compute buffer size: .* on (\w+)", log)) != {"Vulkan0"}:
            fail(f"stable-diffusion.cpp ran its {part} model on the processor")
    return picture


def compile_only():
    draw_on_the_device()
    return "lists the card and compiles an image model's shaders for it; not run"


def compare():
    picture = draw_on_the_device()
    _, right = draw("--backend", "cpu")
    if right.std() < 3 * TOLERANCE:
        fail("the CPU's picture is blank")
    error = np.abs(picture - right).max()
    if error > TOLERANCE:
        fail(f"the picture differs from the CPU's by {error} of 255 levels, where {TOLERANCE} are allowed")
    return f"draws a picture with a small model through Vulkan; it matches the CPU's within {error} of 255 levels"


run_check("stable-diffusion.cpp", compare=compare, compile=compile_only)
