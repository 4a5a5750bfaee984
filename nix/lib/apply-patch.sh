# Applies the patch $1 in the current folder, unless an overlay has already seen to what it mends.
set -eu

tries() { patch -p1 --force --dry-run --input="$1" "${@:2}" >/dev/null 2>&1; }

# Whether the first line that the patch removes is gone from its file, as after another cure for the same fault.
is_rewritten() {
  local file line
  { read -r file && IFS= read -r line; } < <(
    awk '/^--- / { next } /^\+\+\+ / { file = $2 } /^-/ && file { print file; print substr($0, 2); exit }' "$1"
  ) || return 1
  [ -f "${file#*/}" ] && ! grep -qxF -- "$line" "${file#*/}"
}

if tries "$1" --fuzz=0; then
  patch -p1 --force --input="$1"
elif tries "$1" --fuzz=0 --reverse || is_rewritten "$1"; then
  echo "gpuenv: leaving out $1: something else has changed those lines"
elif tries "$1"; then
  patch -p1 --force --input="$1"
else
  echo "gpuenv: $1 does not apply to this driver. Remove the overlay that changes it, or set forcePin." >&2
  exit 1
fi
