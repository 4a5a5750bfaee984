# What install.sh needs in a root that gpuenv has unpacked. The packages are in $inputs/debs/NAME.deb, and the layer's
# tar goes to standard output. It runs under as-root.sh.
. $inputs/builder/capture.sh

dpkg() { command dpkg --force-unsafe-io --log=/dev/null --abort-after=9999 "$@"; }

# The root holds these packages' files already, and $inputs/records has those that are not in debs/. In /usr dpkg
# just records the others.
install_base() {
  for folder in alternatives info parts updates; do mkdir -p /var/lib/dpkg/$folder; done
  cp -R $inputs/records/. /var/lib/dpkg
  chmod -R a+rX,go-w /var/lib/dpkg
  ln -s mawk /usr/bin/awk
  # No service runs in an image, and starting this Perl program for each is a sixth of the step.
  mkdir "$work/bin" && ln -s /usr/bin/true "$work/bin/deb-systemd-helper"
  PATH=$work/bin:$PATH
  set -- --force-depends --path-exclude='/usr/*'
  while read -r path; do set -- "$@" --path-include="$path"; done <$inputs/owned
  dpkg --install "$@" base-passwd.deb base-files.deb
  for deb in *.deb; do
    case $deb in base-passwd.deb | base-files.deb) ;; *) set -- "$@" "$deb" ;; esac
  done
  dpkg --unpack "$@"
  dpkg --configure --pending
}

turned_away() {
  dpkg-query --show --showformat '${db:Status-Status} ${Package}.deb\n' | sed '/^not-installed/d; /^half-installed/d; s/.* //' >"$work/unpacked"
  printf '%s\n' "$@" | grep -vxFf "$work/unpacked" || true
}

# The packages that $inputs/late lists come only with $inputs/complete, so those of $inputs/early go first.
# dpkg turns a package away until its Pre-Depends are configured, so this goes round while it gets further.
install_above() {
  set -- $(cat $inputs/early)
  if [ -s $inputs/late ]; then
    if [ $# = 0 ] || dpkg --unpack --no-triggers "$@"; then set --; else set -- $(turned_away "$@"); fi
    perl -e 'select undef, undef, undef, 0.005 until -e $ARGV[0]' $inputs/complete
    set -- "$@" $(cat $inputs/late)
  fi
  [ $# -gt 0 ] || return 0
  until dpkg --unpack "$@"; do
    before=$#
    set -- $(turned_away "$@")
    [ $# -gt 0 ] && [ $# -lt $before ] || exit 1
    dpkg --configure --pending 2>/dev/null || true
  done
  dpkg --configure --pending
}

begin_step() {
  if [ -e $inputs/base ]; then begin_first_layer; else begin_layer; fi
}

install_packages() {
  cd $inputs/debs
  if [ -e $inputs/base ]; then install_base; else install_above; fi
}

end_step() { write_layer; }
