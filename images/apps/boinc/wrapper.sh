#!/bin/sh
# Stands in for boinc and boinccmd. The client fills the current folder with its state, and boinccmd looks there for its
# password, so both start in one folder of the environment's home.
. /usr/local/lib/gpuenv/writable-folders.sh
folder=${BOINC_DIR:-$XDG_DATA_HOME/boinc}
(umask 077 && mkdir -p "$folder") && cd "$folder" || exit
exec "/usr/bin/${0##*/}" "$@"
