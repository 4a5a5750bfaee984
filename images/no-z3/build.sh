# build.sh FOLDER: compiles the stand-in for Z3 with tcc.
set -eu
mkdir -p "$1"
tcc -shared -Wl,-soname=libz3.so.4 -o "$1/libz3.so.4" "${0%/*}/no-z3.c"

# tcc leaves out the segment that waives an executable stack, and dlopen refuses a library without it. The table of
# segments has no room for one more, so a longer one goes at the end.
perl -0777 -i -pe '
  my ($table, $count) = unpack "x32 Q x16 S", $_;
  $_ .= "\0" x (-length() % 8);
  substr($_, 32, 8) = pack "Q", length;
  substr($_, 56, 2) = pack "S", $count + 1;
  $_ .= substr($_, $table, 56 * $count) . pack "L L x48", 0x6474e551, 6;
' "$1/libz3.so.4"
