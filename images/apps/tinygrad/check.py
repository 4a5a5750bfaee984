"""Trains a two-layer classifier with tinygrad, and again with NumPy and gradients derived by hand."""

import numpy as np
from checking import expect_close, expect_the_device, fail, run_check

STEPS = 8
RATE = 0.5
# No size is a multiple of a work-group's.
SAMPLES, INPUTS, HIDDEN, CLASSES = 50, 12, 20, 3


def make_task():
    random = np.random.default_rng(1)
    inputs = random.normal(size=(SAMPLES, INPUTS))
    targets = np.eye(CLASSES)[(inputs @ random.normal(size=(INPUTS, CLASSES))).argmax(1)]
    weights = [random.normal(scale=0.3, size=shape) for shape in [(INPUTS, HIDDEN), (HIDDEN, CLASSES)]]
    return inputs, targets, weights


def train_with_numpy(inputs, targets, weights):
    first, second = weights
    losses = []
    for _ in range(STEPS):
        hidden = np.tanh(inputs @ first)
        odds = np.exp(hidden @ second)
        chances = odds / odds.sum(1, keepdims=True)
        losses.append(-(targets * np.log(chances)).sum() / SAMPLES)
        slope = (chances - targets) / SAMPLES
        first = first - RATE * inputs.T @ (slope @ second.T * (1 - hidden**2))
        second = second - RATE * hidden.T @ slope
    return losses, [first, second]


def train_with_tinygrad(inputs, targets, weights):
    from tinygrad import Context, Device, Tensor, TinyJit, nn

    # The default device, as a user's script gets it.
    if Device.DEFAULT != "CL":
        fail(f"tinygrad chose its {Device.DEFAULT} back end, and not OpenCL")
    expect_the_device("tinygrad", Device.default.device_name)

    inputs, targets, first, second = (Tensor(array.astype(np.float32)) for array in (inputs, targets, *weights))
    optimizer = nn.optim.SGD([first, second], lr=RATE)

    @TinyJit
    def step():
        optimizer.zero_grad()
        loss = -(((inputs @ first).tanh() @ second).log_softmax() * targets).sum() / SAMPLES
        loss.backward()
        return loss.realize(*optimizer.schedule_step())

    with Context(TRAINING=1):
        losses = [step().item() for _ in range(STEPS)]
    return losses, [first.numpy(), second.numpy()]


def compile_only():
    train_with_tinygrad(*make_task())
    return "lists the card and compiles a training step for it; not run"


def compare():
    losses, weights = train_with_tinygrad(*make_task())
    right_losses, right_weights = train_with_numpy(*make_task())
    expect_close("the losses", losses, right_losses, "NumPy's", 1e-4)
    for trained, right in zip(weights, right_weights):
        expect_close("the trained weights", trained, right, "NumPy's", 1e-4)
    return f"{STEPS} training steps match NumPy; the loss fell from {losses[0]:.2f} to {losses[-1]:.2f}"


run_check("tinygrad", compare=compare, compile=compile_only)
