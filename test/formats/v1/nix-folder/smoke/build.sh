#!/bin/sh
# Builds the smoke program: sh build.sh opencl|vulkan|hip PREFIX
# Reads CC, CFLAGS and LDFLAGS (for hip: HIPCC, HIPFLAGS and TARGET). Scratch files go in the current folder.
set -eu
export LC_ALL=C

usage() {
  echo "usage: sh build.sh opencl|vulkan|hip PREFIX" >&2
  exit 2
}

# Prints C for a table of the given kernel files: matrix-product.cl is the kernel matrix_product.
embed() {
  echo '#include "worker/kernel-code.h"'
  table=
  for file in "$@"; do
    name=$(basename "${file%.*}" | tr - _)
    echo "static const unsigned char $name[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo "};"
    table="$table {\"$name\", $name, sizeof $name},"
  done
  echo "const KernelCode embedded_kernels[] = {$table {0}};"
}

# Compiles the shared code with one API's folder and the embedded kernels.
compile() {
  mkdir -p "$prefix/bin"
  # shellcheck disable=SC2086 # The flags are lists of words.
  ${CC:-cc} -std=gnu11 -D_GNU_SOURCE "$@" -I"$source" ${CFLAGS:-} -o "$prefix/bin/gpuenv-smoke" \
    "$source"/cli/*.c "$source"/card/*.c "$source"/worker/*.c "$source"/checks/*.c "$source"/text/*.c \
    "$source/$kind"/*.c embedded-kernels.c ${LDFLAGS:-} -ldl -lm
}

[ $# -eq 2 ] || usage
kind=$1
prefix=$2
source=$(dirname "$0")

case $kind in
opencl)
  embed "$source"/opencl/kernels/*.cl >embedded-kernels.c
  compile -DWITH_OPENCL
  ;;
vulkan)
  mkdir -p shaders
  for shader in "$source"/vulkan/kernels/*.comp; do
    glslangValidator --quiet -V --target-env vulkan1.1 -o "shaders/$(basename "$shader" .comp).spv" "$shader"
  done
  embed shaders/*.spv >embedded-kernels.c
  compile -DWITH_VULKAN
  ;;
hip)
  mkdir -p "$prefix/libexec/gpuenv"
  # clang derives a unit's ID from its path unless told not to, and the output must not vary with the path.
  cat "$source/hip/smoke-hip.hip" >smoke-hip.hip
  # shellcheck disable=SC2086
  ${HIPCC:-hipcc} --offload-arch="${TARGET:?set TARGET to a target such as gfx900}" -O2 -s -fuse-cuid=none \
    ${HIPFLAGS:-} -o "$prefix/libexec/gpuenv/smoke-hip" smoke-hip.hip
  ;;
*) usage ;;
esac
