"""Gives Blender 2.83 the `-- --cycles-device OPENCL|CPU` of later releases. Blender runs this as it starts."""

import argparse
import os
import sys

import bpy


def stop(message):
    # Blender prints an exception from a handler, and goes on to render on the processor.
    print(f"error: {message}", file=sys.stderr, flush=True)
    os._exit(1)


def wanted_device():
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--cycles-device", type=str.upper, nargs="?", const="")
    own = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    return parser.parse_known_args(own)[0].cycles_device


def preferences():
    return bpy.context.preferences.addons["cycles"].preferences


def enable_opencl():
    """Turns on every OpenCL device and turns off the processor. Gives the devices' names."""
    preferences().compute_device_type = "OPENCL"
    present = preferences().get_devices_for_type("OPENCL")
    for device in present:
        device.use = device.type == "OPENCL"
    return [device.name for device in present if device.use]


def use_the_card():
    names = enable_opencl()
    if not names:
        stop("Cycles finds no OpenCL device; run gpuenv doctor, or add -- --cycles-device CPU to use the processor")
    print(f"Cycles renders on {'; '.join(names)}", flush=True)


@bpy.app.handlers.persistent
def choose_device(*_):
    wanted = wanted_device()
    scenes = [scene for scene in bpy.data.scenes if scene.render.engine == "CYCLES"]
    if wanted and not scenes:
        stop("--cycles-device is for Cycles, and the scene has another engine; put -E CYCLES before -f or -a")
    if wanted:
        for scene in scenes:
            scene.cycles.device = "GPU" if wanted == "OPENCL" else "CPU"
    # Until the preferences name a kind of device, Cycles silently gives the processor to a scene that asks for the card.
    if any(scene.cycles.device == "GPU" for scene in scenes) and (wanted or preferences().compute_device_type == "NONE"):
        use_the_card()


def register():
    # A window may hold unsaved work, so nothing here may end it.
    if not bpy.app.background:
        return
    wanted = wanted_device()
    if wanted not in (None, "OPENCL", "CPU"):
        stop(f"--cycles-device takes OPENCL or CPU in this release of Blender, and not {wanted!r}")
    bpy.app.handlers.render_init.append(choose_device)


def unregister():
    if choose_device in bpy.app.handlers.render_init:
        bpy.app.handlers.render_init.remove(choose_device)
