# Usage: check.sh compare|compile
. /usr/local/lib/gpuenv/checking.sh
. /usr/local/lib/gpuenv/ggml/device.sh
here=/usr/local/lib/gpuenv/whisper.cpp

perl $here/make-model.pl >model.bin
perl $here/make-sound.pl 200 1200 >low.wav
perl $here/make-sound.pl 3000 1800 >high.wav
transcribe() {
  name=$1
  shift
  logged whisper-cli --model model.bin --threads 1 --no-timestamps --no-fallback --beam-size 1 --best-of 1 \
    --output-json-full --file low.wav --output-file "low.$name" --file high.wav --output-file "high.$name" "$@"
}

transcribe device
require_device whisper.cpp "$(sed -n 's/^ggml_vulkan: 0 = \(.*\) ([^()]*) | uma.*/\1/p; s/^ *Device 0: \([^,]*\),.*/\1/p' output)"
# With no device, or one that it cannot start, it goes on with the processor and ends with status 0.
grep -q "using $backend backend" output && ! grep -q 'failed to initialize' output ||
  fail "whisper.cpp fell back to the processor"
[ "$status" = 0 ] || fail "whisper-cli ended with status $status on the device"
if [ "$1" = compile ]; then pass "whisper-cli loads a model onto the card, with its kernels; not run"; fi

transcribe cpu --no-gpu
likeness=$(perl $here/compare.pl low high) || fail "$likeness"
pass "whisper-cli transcribes two sounds with a small model through $api; $likeness"
