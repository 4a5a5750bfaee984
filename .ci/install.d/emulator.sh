#!/bin/bash
# What the emulator's tests compile and assemble with, and piglit's OpenCL programs.
set -euo pipefail
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
  gcc libc6-dev ocl-icd-opencl-dev libvulkan-dev glslang-tools llvm-19 zstd

# piglit unpacks to 2 GB, of which the OpenCL programs are 20 MB. Its runner links to libEGL, which the images lack.
piglit=/var/tmp/gpuenv-ci/piglit
if [ ! -d "$piglit" ]; then
  mkdir -p "$(dirname "$piglit")"
  work=$(mktemp -d "$piglit.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  apt-get download piglit libegl1 libglvnd0
  dpkg-deb --fsys-tarfile piglit_*.deb |
    tar -x --wildcards '*/tests/cl/program/*' '*/generated_tests/cl/*' '*/bin/cl-program-tester' '*/lib/libpiglitutil*'
  for package in libegl1_*.deb libglvnd0_*.deb; do dpkg-deb --extract "$package" .; done
  mv usr/lib/*/lib{EGL,GLdispatch}.so* usr/lib/*/piglit/lib/
  mv usr/lib/*/piglit "$piglit"
fi
