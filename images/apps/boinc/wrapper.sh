#!/bin/sh
# Stands in for boinc and boinccmd. The client fills the current folder with its state, and boinccmd looks there for its
# password, so both start in one folder of the environment's home.
. /usr/local/lib/gpuenv/writable-folders.sh
folder=${BOINC_DIR:-$XDG_DATA_HOME/boinc}
(umask 077 && mkdir -p "$folder") && cd "$folder" || exit
# The client waits 10 seconds for the driver, and then runs without the card until it is started again. A driver's first
# start can take longer on a busy machine, as at boot, and this leaves it a second start with full caches.
if [ "${0##*/}" = boinc ]; then timeout 120 clinfo --list >/dev/null 2>&1; fi
exec "/usr/bin/${0##*/}" "$@"
