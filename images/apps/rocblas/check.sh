# Usage: check.sh gemm|mixed|kernels|start
. /usr/local/lib/gpuenv/checking.sh

# The program has no kernels of its own, so only its host side is compiled.
logged hipcc -std=c++17 -O1 -w --cuda-host-only /usr/local/lib/gpuenv/rocblas/check.cpp -lrocblas -o check
[ "$status" = 0 ] || fail "hipcc did not compile a program that uses rocBLAS (status $status)"

logged ./check "$1"
[ "$status" -le 1 ] || fail "the program ended with status $status: $(grep . output | tail -n 1)"
verdict=$(grep -E 'products are|failed with status|^rocBLAS has' output) || fail "the program gave no verdict"
[ "$status" = 0 ] || fail "$verdict"
target=$(sed -n 's/^target: //p' output)
is_the_device "$target" || fail "rocBLAS ran on a $target, and not on $GPUENV_DEVICE"
pass "$verdict"
