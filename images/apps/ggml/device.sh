# Sourced by the checks of the programs built on ggml. Sets $api, and $backend, which is ggml's name for the device.
api=Vulkan backend=Vulkan0
if [ -n "$(find /usr/lib/x86_64-linux-gnu/ggml -name 'libggml-hip.so')" ]; then api=HIP backend=ROCm0; fi

# ggml passes over a CPU device unless it is named.
if [ "${GPUENV_LEVEL:-}" = cpu ]; then export GGML_VK_VISIBLE_DEVICES=0 GGML_VK_DISABLE_COOPMAT=1; fi

# Usage: require_device APP NAME, with the name that the app has printed for $backend.
require_device() {
  [ -n "$2" ] || fail "$1 lists no $api device, and would run on the processor"
  is_the_device "$2" || fail "$1 lists $2, and not $GPUENV_DEVICE"
}
