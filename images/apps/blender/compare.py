"""Usage: blender -P compare.py -- REFERENCE OTHER. Says how far two pictures differ, and fails beyond the tolerance."""

import os
import sys

import bpy
import numpy

# Shares of full scale. Both devices draw the same random numbers, so only a few paths go different ways.
MEAN_TOLERANCE, FAR, FAR_TOLERANCE = 0.005, 0.05, 0.01


def finish(status, verdict):
    print(verdict, flush=True)
    os._exit(status)


def colours(path):
    if not os.path.exists(path):
        finish(1, f"Blender wrote no {path}")
    return numpy.array(bpy.data.images.load(os.path.abspath(path)).pixels).reshape(-1, 4)[:, :3]


reference, other = map(colours, sys.argv[-2:])
if reference.std() < 0.05:
    finish(1, "the processor's picture is blank")
difference = abs(reference - other)
mean = f"mean difference {difference.mean():.3%}"
far = int((difference > FAR).sum())
if difference.mean() <= MEAN_TOLERANCE and far <= FAR_TOLERANCE * difference.size:
    finish(0, f"matches the processor's ({mean})")
finish(1, f"the picture from OpenCL differs from the processor's: {mean}, and {far} of {difference.size} values are far off")
