# Usage: check.sh opencl|vulkan|hip compare|compile
. /usr/local/lib/gpuenv/checking.sh

cp /usr/local/share/gpuenv/examples/* .
logged make "$1"
[ "$status" = 0 ] || fail "make $1 did not compile the example (status $status)"

logged "./$1"
error=$(sed -n 's/^error: //p' output)
[ -z "$error" ] || fail "the example compiled, and then $error"
device=$(sed -n 's/^device: //p' output)
wrong=$(sed -n 's/^wrong: //p' output)
[ "$status" -le 1 ] && [ -n "$wrong" ] || fail "the example ended with status $status"
is_the_device "$device" || fail "the example chose $device, and not $GPUENV_DEVICE"
[ "$2" = compare ] || pass "make built a program, and the driver took its kernel"
[ "$status" = 0 ] || fail "the example's results are wrong: $wrong"
pass "make built a program, and its ${wrong##* } results are right"
