# as-root.sh COMMAND...: runs it under fakeroot, since the sandbox has a single user ID. The daemon is started here
# and not by fakeroot's own script, so that capture.sh can ask it for all that it knows at once.
set -eu
fakeroot=/run/gpuenv/fakeroot/usr
export FAKED_RECORDS=/tmp/.gpuenv-faked
daemon=$($fakeroot/bin/faked-sysv --save-file $FAKED_RECORDS)
export FAKEROOTKEY=${daemon%:*} FAKED_PID=${daemon#*:} FAKEROOTDONTTRYCHOWN=1
trap 'kill $FAKED_PID' EXIT
LD_PRELOAD=$fakeroot/lib/x86_64-linux-gnu/libfakeroot/libfakeroot-sysv.so "$@"
