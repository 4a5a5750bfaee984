#!/bin/sh
# Builds the emulator: sh build.sh OUT
# Writes OUT/kfd-emulator.so and OUT/drm-emulator.so. Reads CC and CFLAGS. Scratch files go in the current folder.
set -eu
export LC_ALL=C

if [ $# -ne 1 ]; then
  echo "usage: sh build.sh OUT" >&2
  exit 2
fi
mkdir -p "$1" objects
out=$(cd "$1" && pwd)
objects=$PWD/objects
rm -f "$objects"/*.o
# Relative paths keep the folder's name out of the result.
cd "$(dirname "$0")/.."

# The card's arithmetic wraps, reads any bits as any type, and fuses only where an instruction says so.
flags="-std=gnu17 -D_GNU_SOURCE -O2 -Wall -Wno-psabi -fPIC -fvisibility=hidden -pthread -Iemulator -Isimulators
  -fno-strict-aliasing -fwrapv -ffp-contract=off -fno-math-errno -fno-trapping-math ${CFLAGS:-}"
export flags objects

# The emulator has its own card.h functions, in place of the simulator's, which run nothing.
# The largest files start first, so that the cores finish together.
# shellcheck disable=SC2016 # The inner shell expands these.
find emulator simulators/kfd -name '*.c' ! -name idle-card.c ! -path '*/tools/*' -exec ls -S {} + |
  xargs -P "$(nproc)" -n 1 sh -c '${CC:-gcc} $flags -c "$0" -o "$objects/$(echo "${0%.c}" | tr / +).o"'

cd "$objects"
# link LIBRARY PATTERN: links every object but those of the other front end, which the pattern matches.
link() {
  # shellcheck disable=SC2046,SC2086 # The flags and the objects are lists of words.
  ${CC:-gcc} $flags -shared -Wl,-z,defs -o "$out/$1" $(printf '%s\n' *.o | grep -v "$2") -lm -ldl
}
link kfd-emulator.so '^emulator+drm+'
link drm-emulator.so '+kfd+'
