# Usage: filters.sh opencl|vulkan compare|compile
. /usr/local/lib/gpuenv/checking.sh
api=$1 mode=$2
quiet='ffmpeg -hide_banner -nostats -y'

$quiet -v error -f lavfi -i testsrc2=size=192x128:rate=3:duration=1 -pix_fmt yuv420p clip.y4m

# filter ON_DEVICE ON_PROCESSOR LEAST_DECIBELS
filter() {
  name=${1%%=*}
  logged $quiet -v verbose -init_hw_device "$api=card" -filter_hw_device card -i clip.y4m \
    -vf "hwupload,$1,hwdownload,format=yuv420p" device.y4m
  # Such as "0.0: rusticl / NAME" and "Device 0 selected: NAME (discrete) (0x67df)".
  device=$(sed -n -e 's|.*\] [0-9]*\.[0-9]*: [^/]* / ||p' -e 's|.*\] Device [0-9]* selected: \(.*\) ([a-z]*) (0x.*|\1|p' output)
  [ -n "$device" ] || fail "ffmpeg finds no $api device"
  is_the_device "$device" || fail "ffmpeg chose $device, and not $GPUENV_DEVICE"
  [ "$status" = 0 ] || fail "$name ended with status $status"
  names="${names:+$names and }$name"
  [ "$mode" = compare ] || return 0

  $quiet -v error -i clip.y4m -vf "$2" processor.y4m
  [ "$(grep -ao FRAME device.y4m | wc -l)" = 3 ] || fail "$name lost frames"
  # Filters differ in what they take to lie beyond the edges.
  inner='[0]crop=iw-16:ih-16[a];[1]crop=iw-16:ih-16[b];[a][b]psnr'
  worst=$($quiet -i device.y4m -i processor.y4m -lavfi "$inner" -f null - 2>&1 | sed -n 's/.* PSNR .* min:\([^ ]*\) .*/\1/p')
  echo "$name: the worst frame has a PSNR of $worst dB" >&2
  [ "$worst" = inf ] || [ "${worst%.*}" -ge "$3" ] 2>/dev/null ||
    fail "the picture from $name differs from the processor's: a PSNR of ${worst:-?} dB, where $3 is the least"
}

names=
if [ "$api" = opencl ]; then
  filter transpose_opencl=clock transpose=clock 100
  filter avgblur_opencl=2 avgblur=2 35
else
  filter scale_vulkan=96:64 scale=96:64:flags=area 35
  # The two count the radius differently.
  filter avgblur_vulkan=3:3 avgblur=2 35
fi
if [ "$mode" = compile ]; then pass "lists the card and compiles $names for it; not run"; fi
pass "3 frames from $names match the processor's"
