# Usage: check.sh recover|compile
. /usr/local/lib/gpuenv/checking.sh
word=gpu
hash=$(printf %s $word | md5sum | cut -d ' ' -f 1)

# hashcat leaves CPU devices out unless asked, and has no other way to compute.
types=2
if [ "${GPUENV_LEVEL:-}" = cpu ]; then types=1; fi
# Its self-test compares results, which a simulated card does not have.
options=
if [ "$1" = compile ]; then options=--self-test-disable; fi
# It sizes its buffers by the card's memory and zeroes them, which on the emulator takes gigabytes of the host's.
workload='--workload-profile 1'
if [ "${GPUENV_LEVEL:-}" = emulated ]; then workload='--kernel-accel 1 --force'; fi
logged hashcat --hash-type 0 --attack-mode 3 --optimized-kernel-enable $workload --potfile-disable \
  --opencl-device-types $types $options --outfile "$PWD/found" "$hash" '?l?l?l'

# Such as "* Device #1: NAME, 3968/8192 MB (2048 MB allocatable), 36MCU". A device that it passed over has no sizes.
device=$(sed -n 's|.*\* Device #[0-9]*: \(.*\), [0-9]*/[0-9]* MB.*|\1|p' output | head -n 1)
[ -n "$device" ] || fail "hashcat found no device that it would use (status $status)"
is_the_device "$device" || fail "hashcat chose $device, and not $GPUENV_DEVICE"

if [ "$1" = compile ]; then
  grep -q '^Status\.*: Exhausted' output || fail "hashcat did not get its MD5 kernels built (status $status)"
else
  [ "$status" = 0 ] && grep -qsx "$hash:$word" found || fail "hashcat did not recover a three-letter MD5 (status $status)"
fi

. /usr/local/lib/gpuenv/writable-folders.sh
ls "$XDG_CACHE_HOME"/hashcat/kernels/m00000*.kernel >&2 || fail "hashcat could not keep its kernels in $XDG_CACHE_HOME"
if [ "$1" = compile ]; then pass "lists the card, compiles the MD5 kernels for it and caches them; not run"; fi
pass "recovered a three-letter MD5, and cached its kernels"
