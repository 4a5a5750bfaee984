# Doubles a picture with NNEDI3 on OpenCL, and again on the processor with znedi3, which is a separate program.
import numpy as np
import vapoursynth as vs

core = vs.core
WIDTH, HEIGHT = 72, 40


def draw(n, f):
    """Rings with hard edges, where NNEDI3 differs most from a plain resize."""
    frame = f.copy()
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    np.asarray(frame[0])[:] = 125 + 90 * np.tanh(4 * np.sin(np.hypot(x - 30.3, y - 17.6) / 2.2))
    return frame


blank = core.std.BlankClip(format=vs.GRAY8, width=WIDTH, height=HEIGHT, length=1)
picture = blank.std.ModifyFrame(blank, draw)
clips = []
# With no prescreener, so that the network computes every pixel, and with the usual one.
for prescreener in [0, 2]:
    network = {"field": 1, "dh": True, "nsize": 0, "nns": 1, "pscrn": prescreener}
    clips.append(picture.sneedif.NNEDI3(dw=True, **network))
    clips.append(picture.znedi3.nnedi3(**network).std.Transpose().znedi3.nnedi3(**network).std.Transpose())
core.std.Splice(clips).set_output()
