# Decodes H.264 on the card's video engine. The standard fixes every bit of the result.
. /usr/local/lib/gpuenv/checking.sh
[ "${GPUENV_LEVEL:-hardware}" = hardware ] || skip "not run: VA-API needs the video engine of a real card"

# The card is the only one in sight, but for ROCm, which is shown all of AMD's.
set -- /dev/dri/renderD*
node=$1
for each; do
  case $(readlink -f "/sys/class/drm/${each##*/}/device") in */"${GPUENV_SLOT:-}") node=$each ;; esac
done

logged vainfo --display drm --device "$node"
# Compute is none the worse for a card that has no such engine, or for a kernel that is too old for this Mesa.
[ "$status" = 0 ] || skip "not run: Mesa's VA-API driver does not start on this card"
grep -q 'VAProfileH264Main.*VAEntrypointVLD' output || skip "not run: this card has no H.264 decoder"

quiet='ffmpeg -hide_banner -nostats -v error -y'
$quiet -f lavfi -i testsrc2=size=320x240:rate=10:duration=1 -pix_fmt yuv420p -c:v libx264 -profile:v main clip.mp4
$quiet -i clip.mp4 -pix_fmt nv12 -f rawvideo processor.yuv
# hwdownload takes only the card's frames, so a fallback to the processor's decoder is an error.
logged $quiet -hwaccel vaapi -hwaccel_device "$node" -hwaccel_output_format vaapi -i clip.mp4 \
  -vf hwdownload,format=nv12 -f rawvideo card.yuv
[ "$status" = 0 ] || fail "ffmpeg did not decode H.264 through VA-API (status $status)"
cmp -s card.yuv processor.yuv || fail "the frames that VA-API decoded differ from the processor's"
pass "10 frames of H.264, decoded through VA-API, equal the processor's"
