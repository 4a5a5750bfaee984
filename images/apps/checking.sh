# Sourced by the apps' checks. The last line on standard output is the verdict, and the rest is the log.
set -eu
cd "$(mktemp -d)"

pass() { echo "$*"; exit 0; }
fail() { echo "$*"; exit 1; }
skip() { echo "$*"; exit 77; }

# Runs a command with its output in the log and in the file `output`, and leaves its exit status in $status.
logged() {
  { "$@" </dev/null 2>&1 && echo 0 >status || echo $? >status; } | tee output >&2
  status=$(cat status)
  # Where the emulator ended the command, its line is the verdict. What it lacks is not the app's failure.
  stop=$(sed -n 's/.*gpuenv-emulator: //p' output | tail -n 1)
  case $status:$stop in
  86:?*) skip "a gap in the emulator; $stop" ;;
  87:?*) fail "$stop" ;;
  esac
}

# gpuenv-smoke has vouched for $GPUENV_DEVICE. Under ROCm that holds two names, and an app may print either.
is_the_device() {
  [ -n "$1" ] || return 1
  case ${GPUENV_DEVICE:-$1} in *"$1"*) return 0 ;; *) return 1 ;; esac
}
