"""Loaded by `import torch`. It brings in the `vulkan` device, and lets a script that asks for CUDA have that device."""

import functools
import os
import sys
import threading

import torch
from torch.overrides import TorchFunctionMode

# What torch.vulkan has under the same names as torch.cuda.
SHARED = """is_available device_count current_device set_device device synchronize empty_cache get_device_name
    get_device_properties is_bf16_supported mem_get_info memory_allocated max_memory_allocated memory_reserved
    memory_stats reset_peak_memory_stats manual_seed manual_seed_all get_rng_state set_rng_state get_rng_state_all
    set_rng_state_all""".split()


def renamed(device):
    name = str(device) if isinstance(device, (str, torch.device)) else ""
    return name.replace("cuda", "vulkan") if name.partition(":")[0] == "cuda" else device


class CudaAsVulkan(TorchFunctionMode):
    takes_device_unnamed = {torch.device, torch.Tensor.to, torch._C._nn._parse_to}

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if function in self.takes_device_unnamed:
            args = map(renamed, args)
        if "device" in kwargs:
            kwargs = {**kwargs, "device": renamed(kwargs["device"])}
        return function(*args, **kwargs)


def outside_torch(stand_in, original):
    """PyTorch's own code must go on seeing that there is no CUDA, or it would call into it."""

    @functools.wraps(original, updated=())
    def choose(*args, **kwargs):
        caller = sys._getframe(1).f_globals.get("__name__", "")
        return (original if caller.partition(".")[0] == "torch" else stand_in)(*args, **kwargs)

    return choose


def restore_storage(storage, location):
    """For a checkpoint that was saved from CUDA, or is loaded with map_location="cuda"."""
    if location.startswith("cuda"):
        return torch.serialization.default_restore_location(storage, renamed(location))


def enter_in_new_thread(*_):
    # A mode holds for one thread, and a profiler is the one hook that Python runs in each new thread.
    sys.setprofile(None)
    CudaAsVulkan().__enter__()


def answer_for_cuda():
    stand_ins = {name: getattr(torch.vulkan, name) for name in SHARED}
    # Libraries ask this before they use a feature of NVIDIA's.
    stand_ins["get_device_capability"] = lambda device=None: (0, 0)
    for name, stand_in in stand_ins.items():
        setattr(torch.cuda, name, outside_torch(stand_in, getattr(torch.cuda, name)))
    torch.Tensor.cuda = torch.Tensor.vulkan
    # Ahead of PyTorch's own entry for CUDA, which has priority 20.
    torch.serialization.register_package(19, lambda storage: None, restore_storage)
    CudaAsVulkan().__enter__()
    threading.setprofile(enter_in_new_thread)


def load():
    import torchvulkan  # noqa: F401

    if os.environ.get("GPUENV_TORCH_CUDA") != "0":
        answer_for_cuda()
