#!/bin/sh
# add-packages.sh LIST: installs exactly the list's packages. apt only puts them in order: it is given no sources.
set -eu
[ -s "$1" ] || exit 0

export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
work=/gpuenv/installing
mkdir -p $work/nothing
sh /gpuenv/scripts/download.sh "$1" $work/debs

# A base that is newer than the lock is downgraded, and loses those of its packages that then no longer fit.
# --reinstall prunes what the base already has.
apt-get install --yes --quiet --reinstall --no-install-recommends \
  --allow-downgrades --allow-remove-essential --allow-change-held-packages -o APT::Solver::RemoveManual=true \
  -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts=$work/nothing -o Dpkg::Use-Pty=false \
  -o Dpkg::Options::=--force-unsafe-io -o Dpkg::Options::=--force-confold $work/debs/*.deb || {
  echo "error: the locked packages do not install on this base image."
  echo "hint:  pass --build-arg BASE_IMAGE=IMAGE for an image of the same Debian suite, no newer than ${LOCK_DATES%% *}."
  exit 1
} >&2
rm -r $work
