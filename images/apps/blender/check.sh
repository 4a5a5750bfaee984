# Usage: check.sh render|list
. /usr/local/lib/gpuenv/checking.sh
here=/usr/local/lib/gpuenv/blender
blender='blender --background --factory-startup --python-exit-code 1'

logged $blender --python-expr 'import cycles_device; print("devices:", *cycles_device.enable_opencl()[:1])'
[ "$status" = 0 ] || fail "Blender does not start (status $status)"
# Cycles adds to the names of a processor and of a Vega, and drops trademark signs.
device=$(sed -n 's/ (OpenCL)$//; s/^\(devices: Radeon RX Vega\) [0-9]*$/\1/; s/^devices: //p' output)
GPUENV_DEVICE=$(printf %s "${GPUENV_DEVICE:-}" | sed -E 's/ ?\((TM|R)\)//g')
[ -n "$device" ] || fail "Cycles lists no OpenCL device, and would render on the processor"
is_the_device "$device" || fail "Cycles lists $device, and not $GPUENV_DEVICE"
if [ "$1" = list ]; then pass "Cycles lists the card; its kernels are not compiled and not run"; fi

# Cycles always compiles in three features that the scene lacks, and they would triple the time that this takes.
cp -R /opt/blender/2.83/scripts/addons/cycles/source .
sed -i '1i #define __NO_TRANSPARENT__\n#define __NO_SHADOW_TRICKS__\n#define __NO_DENOISING__' source/kernel/kernel_compat_opencl.h
# It reads the first variable only if the second is set.
export CYCLES_KERNEL_PATH="$PWD/source" CYCLES_SHADER_PATH="$PWD" XDG_CACHE_HOME="$PWD/cache"

render() { logged $blender --python $here/scene.py --render-output "$PWD/$1-#" --render-frame 1 -- --cycles-device "$1"; }
render OPENCL
# Cycles divides by a size that its first kernel reports.
[ "$status" != 136 ] || fail "the render through OpenCL ended in a division by zero, as on a device that returns zeros"
[ "$status" = 0 ] || fail "the render through OpenCL ended with status $status$(sed -n '/^Error: /{s//: /p;q}' output)"
# Only an OpenCL device has kernels to compile.
ls cache/cycles/kernels/*split_* >&2 || fail "Cycles compiled no kernel, so it rendered on the processor"
render CPU
[ "$status" = 0 ] || fail "the render on the processor ended with status $status"

logged $blender --python $here/compare.py -- CPU-1.png OPENCL-1.png
[ "$status" = 0 ] || fail "$(tail -n 1 output)"
pass "a picture that Cycles renders through OpenCL $(tail -n 1 output)"
