#!/bin/bash
# The programs that check what `generate` writes, and mmdebstrap, which makes the base images for the Containerfile.
set -euo pipefail
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends jq mmdebstrap shellcheck \
  systemd desktop-file-utils libglib2.0-bin

prefix=/var/tmp/gpuenv-ci/generators
[ -x "$prefix/bin/kube-apiserver" ] && exit 0
micromamba create -y -q -p "$prefix/root" -c conda-forge actionlint docker-compose etcd kubernetes-server
# Only these go on PATH, so that conda's other programs hide none of Debian's.
mkdir -p "$prefix/bin"
for name in actionlint docker-compose etcd kube-apiserver; do ln -sf "$prefix/root/bin/$name" "$prefix/bin/$name"; done
