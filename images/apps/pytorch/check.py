"""Runs ResNet-18 and trains a small network on PyTorch's `vulkan` device, and does both again on the processor."""

import warnings

import torch
from checking import expect_close, expect_the_device, fail, run_check
from torch import nn

STEPS = 6

# The back end warns of each kind of work that it hands to the processor. TORCHVULKAN_STRICT would catch only some.
warnings.filterwarnings("error", "torchvulkan")


def open_device():
    # As a user's script finds it, with no import of the back end.
    device = torch.accelerator.current_accelerator(check_available=True)
    if device is None:
        fail("PyTorch finds no Vulkan device")
    expect_the_device("PyTorch", torch.vulkan.get_device_name())
    return device


def classify(device):
    from torchvision.models import resnet18

    torch.manual_seed(1)
    model, picture = resnet18().eval(), torch.randn(1, 3, 64, 64)
    with torch.no_grad():
        return model.to(device)(picture.to(device)).cpu()


def train(device):
    """The loss at each step, and how far the weights moved. Smooth layers keep a rounding error from growing."""
    torch.manual_seed(1)
    layers = [nn.Conv2d(1, 6, 3, bias=False), nn.BatchNorm2d(6), nn.GELU(), nn.AvgPool2d(2), nn.Flatten()]
    model = nn.Sequential(*layers, nn.Linear(6 * 4 * 4, 3))
    pictures, labels = torch.randn(10, 1, 10, 10).to(device), torch.randint(3, (10,)).to(device)
    start = nn.utils.parameters_to_vector(model.parameters()).detach()
    optimizer = torch.optim.SGD(model.to(device).parameters(), lr=0.1, momentum=0.9)
    losses = []
    for _ in range(STEPS):
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(model(pictures), labels)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses, nn.utils.parameters_to_vector(model.cpu().parameters()).detach() - start


def compile_only():
    device = open_device()
    classify(device)
    train(device)
    return "lists the card and compiles ResNet-18 and a training step for it; not run"


def compare():
    device = open_device()
    expect_close("ResNet-18's scores", classify(device), classify("cpu"), "the CPU's", 1e-4)
    (losses, moves), (right_losses, right_moves) = train(device), train("cpu")
    expect_close("the losses", losses, right_losses, "the CPU's", 1e-3)
    expect_close("the trained weights", moves, right_moves, "the CPU's", 1e-3)
    return f"ResNet-18 and {STEPS} training steps match the CPU; the loss fell from {losses[0]:.2f} to {losses[-1]:.2f}"


run_check("PyTorch", compare=compare, compile=compile_only)
