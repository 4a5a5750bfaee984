#!/bin/sh
# download.sh LIST FOLDER: downloads the list's files and checks their hashes.
# Each comes from $MIRROR, or without one from the base image's apt sources, and failing that from $SNAPSHOT.
set -eu

mirrors=${MIRROR:-$(cat /gpuenv/mirrors)}

# The places that may hold the files of an archive. debian-security lies beside a mirror's debian folder.
roots_of() {
  for mirror in $mirrors; do
    if [ "$1" = debian ]; then echo "$mirror"; else echo "$(dirname "$mirror")/$1"; fi
  done | uniq
  [ "${SNAPSHOT:-off}" = off ] || for date in $LOCK_DATES; do echo "${SNAPSHOT%/}/archive/$1/$date"; done
}

folder=$2
# apt downloads as a user of its own.
install -d -o _apt "$folder"
log=$(mktemp)
debian_roots=$(roots_of debian)
security_roots=$(roots_of debian-security)

download() {
  if [ "$2" = debian ]; then roots=$debian_roots; else roots=$security_roots; fi
  : >"$log"
  for root in $roots; do
    /usr/lib/apt/apt-helper -qq download-file "${root%/}/$3" "$folder/${3##*/}" "SHA256:$1" >>"$log" 2>&1 && return
  done
  cat "$log"
  echo "error: found no ${3##*/} with the locked hash."
  echo "hint:  pass --build-arg MIRROR=URL for a Debian mirror that has it, or leave SNAPSHOT at its default."
  exit 1
}

while read -r hash archive path; do download "$hash" "$archive" "$path" </dev/null >&2; done <"$1"
rm "$log"
