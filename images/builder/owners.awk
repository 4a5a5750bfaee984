# Takes fakeroot's records and then a listing whose third field is an inode, and gives the listing with the modes and
# owners that fakeroot would show.

FILENAME == ARGV[1] {
  split($0, field, /[=,]/)
  inode = field[2] " " field[4]
  permissions[inode] = substr(field[6], length(field[6]) - 3) + 0
  owner[inode] = field[8] ":" field[10]
  next
}

{
  split($3, number, " ")
  inode = hexadecimal(number[1]) " " number[2]
  $3 = "0:0"
  if (inode in owner) {
    $2 = permissions[inode]
    $3 = owner[inode]
  }
  print
}

# printf's %x stops at 31 bits in some versions of mawk.
function hexadecimal(value) {
  return (value >= 16 ? hexadecimal(int(value / 16)) : "") substr("0123456789abcdef", value % 16 + 1, 1)
}
