# compile.sh [INPUTS]: runs one compilation, and writes the tar of its $OUT to standard output. INPUTS holds:
#   sources/   assets/   prepare.sh   patches (their paths below assets/, in order)   script.sh
set -eu
umask 022
exec 3>&1 >&2
inputs=${1:-/run/gpuenv}
export SOURCES=$inputs/sources ASSETS=$inputs/assets OUT=/out
# The sandbox has a single user ID, so tar cannot give files their owners.
export TAR_OPTIONS=--no-same-owner

mkdir -p /build $OUT
cd /build
sh -eu $inputs/prepare.sh
while read -r name; do
  patch -p1 --fuzz=0 --batch --forward --input "$ASSETS/$name" || { echo "the patch $name does not apply"; exit 1; }
done <$inputs/patches
sh -eu $inputs/script.sh

cd $OUT
[ -n "$(ls)" ] || { echo 'the script wrote nothing into $OUT'; exit 1; }
tar --create --format=gnu --numeric-owner --owner=0 --group=0 --mode=go-w,a+rX --mtime="@$FILE_TIME" --sort=name * >&3
