# Usage: check.sh compare|compile
. /usr/local/lib/gpuenv/checking.sh
. /usr/local/lib/gpuenv/ggml/device.sh

# The common weight formats, times one column (the kernels for generating) and nine (those for reading a prompt).
cases='(f32|f16|q4_0|q8_0|q4_K|q6_K),type_b=f32,m=16,n=(1|9)'
if [ "${GPUENV_LEVEL:-}" = cpu ]; then
  # lavapipe takes many seconds to compile each kernel, so it gets few.
  cases='((f16|q4_0),type_b=f32,m=16,n=1|f16,type_b=f32,m=16,n=9)'
fi

logged llama-cli --list-devices
require_device llama.cpp "$(sed -n "s/^ *$backend: \(.*\) ([0-9]* MiB.*/\1/p" output)"

tests="/usr/libexec/x86_64-linux-gnu/llama.cpp-tests/test-backend-ops test -b $backend"
if [ "$1" = compare ]; then
  # The reference reads its inputs back from the device, so one that gives only zeros passes every product.
  # Counting from 0 to 9 takes no input.
  logged $tests -o ARANGE -p 'stop=10\.'
  [ "$status" = 0 ] && grep -q '^ *1/1 tests passed' output || fail "the device computes nothing: it fails to count to 9"
fi
logged $tests -o MUL_MAT -p "^type_a=$cases,k=256,bs=\[1,1\],nr=\[1,1\]"

# It also ends with status 0 when it has run nothing.
set -- "$1" $(sed -n 's|^ *\([0-9]*\)/\([0-9]*\) tests passed.*|\1 \2|p' output | head -n 1) 0 0
mode=$1 right=$2 total=$3
[ "$total" -gt 0 ] || fail "test-backend-ops got through no matrix product on $backend (status $status)"
if [ "$mode" = compile ]; then pass "lists the card and compiles the shaders of $total matrix products for it; not run"; fi
[ "$right" = "$total" ] && [ "$status" = 0 ] || fail "only $right of $total matrix products match ggml's CPU backend"
pass "$right of $total matrix products match ggml's CPU backend"
