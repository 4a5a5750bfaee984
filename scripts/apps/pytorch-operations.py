"""Tries the operations in PyTorch's own test database on the `vulkan` device, in float32, against the CPU.

Usage: gpuenv run --with pytorch --on emulated -- python3 scripts/apps/pytorch-operations.py [NAME...]
Prints each with `right`, `different`, `lacking` or `untried` (it fails on the CPU too), and then the counts.
"""

import collections
import itertools
import sys
import warnings

import torch
from torch.testing._internal.common_methods_invocations import op_db, wrapper_set_seed
from torch.utils._pytree import tree_leaves, tree_map

SAMPLES = 4

warnings.simplefilter("ignore")
# The back end warns when it hands work to the processor.
warnings.filterwarnings("error", "torchvulkan")
torch.set_warn_always(True)


def is_comparable(operation):
    is_random = wrapper_set_seed.__name__ in getattr(getattr(operation.op, "__code__", None), "co_names", ())
    is_undefined = operation.has_nondeterministic_output or "empty" in operation.name
    return torch.float32 in operation.supported_dtypes("cpu") and not is_random and not is_undefined


def evaluate(operation, sample, device):
    """The results, followed by the gradients of the input."""

    def move(value):
        if isinstance(value, torch.Tensor):
            return value.detach().to(device, copy=True).requires_grad_(value.requires_grad)
        return device if isinstance(value, (str, torch.device)) and str(value) == "cpu" else value

    first, rest, named = tree_map(move, (sample.input, sample.args, sample.kwargs))
    results = tree_leaves(operation(first, *rest, **named))
    sums = [result.real.sum() for result in results if getattr(result, "requires_grad", False)]
    sources = [source for source in tree_leaves(first) if getattr(source, "requires_grad", False)]
    gradients = torch.autograd.grad(sums, sources, allow_unused=True) if sums and sources else []
    return [*results, *gradients]


def judge(operation):
    torch.manual_seed(1)
    samples = operation.sample_inputs("cpu", torch.float32, requires_grad=operation.supports_autograd)
    for sample in itertools.islice(samples, SAMPLES):
        try:
            verdict = "untried"
            expected = evaluate(operation, sample, "cpu")
            verdict = "lacking"
            got = evaluate(operation, sample, "vulkan")
            verdict = "different"
            torch.testing.assert_close(got, expected, rtol=1e-3, atol=1e-3, equal_nan=True, check_device=False)
        except Exception as error:
            return verdict, " ".join(str(error).split())[:200]
    return "right", ""


counts = collections.Counter()
torch.set_num_threads(1)
for operation in filter(is_comparable, op_db):
    if operation.full_name in sys.argv[1:] or not sys.argv[1:]:
        # The name goes first, since the emulator ends a process that meets a gap or a fault.
        print(operation.full_name, end=" ", flush=True)
        verdict, reason = judge(operation)
        counts[verdict] += 1
        print(verdict, reason)
print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
