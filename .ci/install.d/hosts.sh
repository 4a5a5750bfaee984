#!/bin/bash
# Later versions of Node.js, what moves one to another loader, and a tracer, for the tests of other hosts.
set -euo pipefail
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends patchelf strace
# Not in a folder that .ci/run puts on the PATH.
for major in 22 24; do
  prefix=/var/tmp/gpuenv-ci/node/$major
  [ -x "$prefix/bin/node" ] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "nodejs=$major"
done
