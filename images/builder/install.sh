# install.sh [INPUTS]: installs one layer into the root that it runs in, for gpuenv or a Containerfile. INPUTS holds:
#   files/ (copied over / first)   compiled/*.tar   assets/ and their list, copies
#   trim (files to remove)   hold   setup.sh   icd   base (a flag: no layer lies below)
# Each of the two has a root.sh of its own, with begin_step, install_packages, end_step and the scratch folder $work.
set -eu
umask 022
exec 3>&1 >&2
inputs=${1:-/run/gpuenv}
. "${0%/*}/root.sh"

# A diversion sends later versions of the package's own file out of the way, where ldconfig does not look.
install_compiled() {
  for archive in $inputs/compiled/*.tar; do
    [ -e "$archive" ] || return 0
    tar --list --file "$archive" | sed '/\/$/d; s|^|/|' >"$work/compiled"
    grep -hxFf "$work/compiled" /var/lib/dpkg/info/*.list | while read -r path; do
      mkdir -p "/var/lib/gpuenv/diverted${path%/*}"
      dpkg-divert --local --no-rename --divert "/var/lib/gpuenv/diverted$path" --add "$path"
    done
    tar --extract --file "$archive" --directory / --touch --keep-directory-symlink --no-overwrite-dir
    if grep -q '\.so' "$work/compiled"; then ldconfig; fi
  done
}

check_drivers() {
  found=$(ls /etc/OpenCL/vendors 2>/dev/null | xargs)
  [ "$found" = "$(cat $inputs/icd)" ] && return
  echo "/etc/OpenCL/vendors should hold \"$(cat $inputs/icd)\" alone, and holds \"$found\""
  exit 1
}

begin_step
cp -R --no-preserve=mode $inputs/files/. /
install_packages
cd /
# dpkg is not told, so that reinstalling the package brings them back.
if [ -s $inputs/trim ]; then xargs -d '\n' rm -f -- <$inputs/trim && ldconfig; fi
install_compiled
while read -r mode asset path; do install -D --mode "$mode" "$inputs/assets/$asset" "$path"; done <$inputs/copies
if [ -s $inputs/hold ]; then dpkg --set-selections <$inputs/hold; fi
sh -eu $inputs/setup.sh
[ -e $inputs/base ] || check_drivers
problems=$(dpkg --audit)
[ -z "$problems" ] || { echo "$problems"; exit 1; }
end_step >&3
