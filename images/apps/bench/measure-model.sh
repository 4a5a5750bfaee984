# For gpuenv bench: llama.cpp's speed with $GPUENV_MODEL, if the device predicts with it what the processor does.
. /usr/local/lib/gpuenv/checking.sh
. /usr/local/lib/gpuenv/ggml/device.sh
here=/usr/local/lib/gpuenv/bench

logged llama-server --list-devices
require_device llama.cpp "$(sed -n "s/^ *$backend: \(.*\) ([0-9]* MiB.*/\1/p" output)"

predict() {
  file=$1
  shift
  logged perl $here/predictions.pl record "$file" --model "$GPUENV_MODEL" --ctx-size 256 --parallel 1 --no-warmup --fit off "$@"
}
predict cpu.txt --device none
[ "$status" = 0 ] || fail "llama.cpp cannot run this model, on the processor either: $(grep -i -m 1 error output)"
predict device.txt --device "$backend" --n-gpu-layers 999
[ "$status" = 0 ] || fail "llama.cpp cannot run this model on the card; it may not fit: $(grep -i -m 1 -E 'error|failed' output)"
likeness=$(perl $here/predictions.pl compare cpu.txt device.txt) || fail "$likeness"
echo "$likeness" >&2

logged llama-bench --model "$GPUENV_MODEL" --device "$backend" --n-gpu-layers 999 --n-prompt 128 --n-gen 32 \
  --repetitions 3 --output jsonl
speed() { sed -n "s/.*\"$1\": *[1-9].*\"avg_ts\": *\([0-9.]*\).*/\1/p" output; }
reading=$(speed n_prompt) writing=$(speed n_gen)
[ "$status" = 0 ] && [ -n "$reading" ] && [ -n "$writing" ] || fail "llama-bench gave no figures (status $status)"
pass "{\"promptTokensPerSecond\":$reading,\"tokensPerSecond\":$writing}"
