#!/bin/sh
# Starts Blender 2.83 from its private folder.
. /usr/local/lib/gpuenv/writable-folders.sh
# Where the image has a library too, the driver needs the image's, and Blender does with either.
export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}/usr/lib/x86_64-linux-gnu:/opt/blender/lib"
# Cycles otherwise takes only the drivers that AMD shipped in 2020.
export CYCLES_OPENCL_TEST="${CYCLES_OPENCL_TEST:-ALL}"
# There is no sound card, and each of the processes that compile kernels would say so.
export ALSOFT_DRIVERS="${ALSOFT_DRIVERS:-null}"
exec /opt/blender/blender "$@"
