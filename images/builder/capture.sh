# Turns what has changed in the root into a layer. Files from lower layers all carry $FILE_TIME, so any
# write shows in a listing, on every file system and under every runtime.

work=/tmp/.gpuenv-capture
owners=/var/lib/gpuenv/owners
mkdir -p $work

# One line an entry: path, mode, owner, type, and what else tells that it has changed.
# Left out: what runtimes mount or add, and what holds a time, an inode number or a random ID.
list_root() {
  # Asking fakeroot about each entry would take five times as long. It takes a chmod or chown without answering, so the
  # first question waits until it has taken all, and the second until it has written its records down.
  stat / >/dev/null
  kill -USR1 "$FAKED_PID"
  stat / >/dev/null
  LD_PRELOAD= find / -mindepth 1 \( \
    -path /proc -o -path /sys -o -path /dev -o -path /run -o -path /tmp -o -path /.dockerenv \
    -o -path /etc/hosts -o -path /etc/hostname -o -path /etc/resolv.conf -o -path /etc/mtab \
    -o -path /etc/machine-id -o -path /var/lib/dbus/machine-id -o -path '/var/log/*.log' \
    -o -path '/var/cache/ldconfig/*' -o -path '/var/cache/fontconfig/*' -o -path '/var/cache/man/*' \
    -o -path '/var/cache/debconf/*-old' -o -path '/var/lib/dpkg/*-old' -o -path /root/.cache \
    \) -prune -o -type d -printf '%P\t%m\t%D %i\td\n' -o -printf '%P\t%m\t%D %i\t%y\t%s %T@ %l\n' |
    mawk -F '\t' -v OFS='\t' -f /run/gpuenv/builder/owners.awk "$FAKED_RECORDS" - | LC_ALL=C sort
}

begin_first_layer() {
  : >$work/before
  mkdir -p "${owners%/*}"
  # Stand-ins for the entries that list_root leaves out and that an image needs all the same.
  mkdir -p $work/extra && cd $work/extra
  mkdir -p dev etc proc run/lock sys tmp
  chmod 1777 run/lock tmp
  touch etc/hostname etc/hosts etc/resolv.conf
  printf '%s\n' dev etc/hostname etc/hosts etc/resolv.conf proc run run/lock sys tmp >$work/extras
}

# Lower layers were unpacked by a plain user. This gives fakeroot their real owners and set-ID bits back.
begin_layer() {
  # fakeroot knows a file by its inode, and in an overlay the first write gives it another.
  cut -d ' ' -f 3- $owners | (cd / && xargs -r -d '\n' touch --no-dereference --date "@$FILE_TIME" --)
  while read -r owner mode path; do
    chown --no-dereference "$owner" "/$path"
    [ -L "/$path" ] || chmod "$mode" "/$path"
  done <$owners
  list_root >$work/before
  mkdir -p $work/extra
  : >$work/extras
}

write_layer() {
  : >$owners
  list_root >$work/after
  mawk -F '\t' '$3 != "0:0" || $2 > 1777 || ($4 == "d" && $2 < 700) { print $3, $2, $1 }' $work/after >$owners
  mawk -F '\t' -v removed=$work/removed -f /run/gpuenv/builder/changes.awk $work/before $work/after | LC_ALL=C sort >$work/changed
  cd $work/extra
  LC_ALL=C sort $work/removed | while read -r whiteout; do
    mkdir -p "$(dirname "$whiteout")"
    : >"$whiteout"
    echo "$whiteout" >>$work/extras
  done
  tar --create --format=gnu --numeric-owner --mtime="@$FILE_TIME" --blocking-factor=256 \
    --no-recursion --no-unquote --verbatim-files-from \
    --directory / --files-from $work/changed --directory $work/extra --files-from $work/extras
}
