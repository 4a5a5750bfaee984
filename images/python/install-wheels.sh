# shellcheck shell=sh
# The wheels' layer: those in $SOURCES, which wheels.txt lists, in a new virtual environment. Nothing of theirs runs,
# since that environment's Python starts once, before they are in it.
export PYTHONHASHSEED=0 PYTHONDONTWRITEBYTECODE=1

install_wheels() {
  venv=$1
  list=${SOURCES%/*}/wheels.txt
  python3 -m venv --without-pip --system-site-packages "$venv"
  SITE=$(echo "$venv"/lib/python3*/site-packages)
  export SITE
  [ -s "$list" ] || return 0
  # pip does not start without this file, which only a configured root has.
  bundle=/etc/ssl/certs/ca-certificates.crt
  [ -e $bundle ] || cat /usr/share/ca-certificates/mozilla/*.crt >$bundle
  "$venv/bin/python" -m pip --isolated --disable-pip-version-check --no-cache-dir install --quiet \
    --root-user-action ignore --no-warn-script-location --no-compile --ignore-installed --no-deps \
    --no-index --find-links "$SOURCES" --only-binary :all: --require-hashes --requirement "$list"
}

finish_wheels() {
  # The image is read-only, so without bytecode every import would compile. Some wheels hold files that do not.
  /usr/bin/python3 -m compileall -qq --invalidation-mode unchecked-hash "$SITE" >/dev/null 2>&1 || true
  mkdir -p "$OUT${venv%/*}" "$OUT/etc/profile.d"
  mv "$venv" "$OUT$venv"
  # Debian's /etc/profile sets PATH anew for a login shell.
  echo "PATH=$venv/bin:\$PATH" >"$OUT/etc/profile.d/gpuenv-venv.sh"
}
