# Usage: inference.sh compare|compile
. /usr/local/lib/gpuenv/checking.sh
. /usr/local/lib/gpuenv/ggml/device.sh
here=/usr/local/lib/gpuenv/llama.cpp

logged llama-server --list-devices
require_device llama.cpp "$(sed -n "s/^ *$backend: \(.*\) ([0-9]* MiB.*/\1/p" output)"

# Q4_K_M is what most people download. Under HIP the other two go through rocBLAS, and F32 shows its fault on gfx803.
# lavapipe takes many seconds to compile each kernel, so it gets one format.
perl $here/make-model.pl >F16.gguf
formats=F16
if [ "${GPUENV_LEVEL:-}" != cpu ]; then
  for format in F32 Q4_K_M; do
    logged llama-quantize F16.gguf $format.gguf $format
    [ "$status" = 0 ] || fail "llama-quantize cannot turn the model into $format"
    formats="$formats $format"
  done
fi

errors=
for format in $formats; do
  options="--model $format.gguf --parallel 1 --threads 1 --no-warmup --fit off --log-verbosity 4"
  logged perl $here/predict.pl device.txt $options --n-gpu-layers 99
  [ "$status" = 0 ] || fail "llama-server ended with status $status on the device"
  grep -q "$backend model buffer size" output && grep -Eq 'offloaded ([0-9]+)/\1 layers' output ||
    fail "llama-server kept the model's layers on the processor"
  # The embeddings are always looked up on the processor. Any further split is an operation that the device declined.
  splits=$(sed -n 's/.*graph.* splits = \([0-9]*\).*/\1/p' output | tail -n 1)
  [ "$splits" = 2 ] || fail "llama-server runs part of the model on the processor (${splits:-unknown} graph splits)"
  [ "$1" = compare ] || continue

  logged perl $here/predict.pl cpu.txt $options --device none
  [ "$status" = 0 ] || fail "llama-server ended with status $status on the processor"
  error=$(perl $here/compare.pl cpu.txt device.txt) || fail "in $format, $error"
  errors="${errors:+$errors, }$error in $format"
done
if [ "$1" = compile ]; then pass "llama-server loads a small model onto the card, with its kernels; not run"; fi
pass "llama-server runs a small model through $api, and predicts what the CPU does (error $errors)"
