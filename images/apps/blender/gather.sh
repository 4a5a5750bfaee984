# Usage: gather.sh PREFIX. Moves Blender from the packages unpacked here to PREFIX, with the libraries that it loads.
set -eu
prefix=$1

# Blender looks for its files beside itself, in a folder named after its release.
own=$prefix/2.83
mkdir -p "$prefix/lib" "$prefix/doc" "$own/python/lib"
mv usr/bin/blender "$prefix/"
mv usr/share/blender/* "$own/"
mv usr/lib/python3 usr/lib/python3.9 "$own/python/lib/"
rm -r "$own/python/lib/python3.9/sitecustomize.py" "$own/python/lib/python3.9/test"
for notice in usr/share/doc/*/copyright; do
  [ ! -f "$notice" ] || cp "$notice" "$prefix/doc/$(basename "${notice%/*}").copyright"
done

# jemalloc calls readlink while it starts, and the simulated card's readlink allocates, so Blender would hang there.
patchelf --remove-needed libjemalloc.so.2 "$prefix/blender"

find lib usr/lib -name '*.so*' >libraries
take_needs_of() {
  for name in $(patchelf --print-needed "$1"); do
    [ ! -e "$prefix/lib/$name" ] || continue
    path=$(grep -m 1 "/$(echo "$name" | sed 's/[.]/\\./g')\$" libraries) || continue
    cp "$path" "$prefix/lib/$name"
    take_needs_of "$prefix/lib/$name"
  done
}
for file in "$prefix/blender" $(find "$own/python" -name '*.so'); do take_needs_of "$file"; done
