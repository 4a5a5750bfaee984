# usage: perl keep-targets.pl TARGET... <PATHS
# Cuts the code for every other AMD target out of the shared libraries among the paths. It needs perl-base alone.
#
# The section .hip_fatbin holds one of clang's offload bundles for each source file. Every bundle stays at its address,
# in a segment of its own, with the remaining code right behind its header. So the file shrinks, and nothing that points
# into it has to be found or changed.
use strict;
use warnings;

my %is_kept = map { $_ => 1 } @ARGV;
my $page = 4096;
my $magic = '__CLANG_OFFLOAD_BUNDLE__';
my ($PT_LOAD, $PT_PHDR, $SHF_ALLOC) = (1, 6, 2);
my %layouts = (
  header  => ['a32 Q< Q< a8 S< S< S< S<', qw(start segments_at sections_at unread segment_count section_size section_count names)],
  segment => ['L< L< Q< Q< Q< Q< Q< Q<', qw(type flags offset address physical size memory_size alignment)],
  section => ['L< L< Q< Q< Q< Q< a24', qw(name type flags address offset size unread)],
);
my %sizes = (header => 64, segment => 56, section => 64);
my ($path, $in, $out);

sub round_up { my ($number, $unit) = @_; return $number + (-$number) % $unit }

sub read_at {
  my ($offset, $length) = @_;
  my $bytes = '';
  sysseek($in, $offset, 0) && sysread($in, $bytes, $length) == $length or die "$path is cut short\n";
  return $bytes;
}

sub write_at {
  my ($offset, $bytes) = @_;
  seek($out, $offset, 0) && print {$out} $bytes or die "cannot write $path: $!\n";
}

sub copy {
  my ($from, $to, $length) = @_;
  for (my $done = 0; $done < $length; $done += 1 << 20) {
    write_at($to + $done, read_at($from + $done, $length - $done < 1 << 20 ? $length - $done : 1 << 20));
  }
}

sub read_records {
  my ($kind, $offset, $count) = @_;
  my ($template, @fields) = @{ $layouts{$kind} };
  return map {
    my %record;
    @record{@fields} = unpack $template, read_at($offset + $_ * $sizes{$kind}, $sizes{$kind});
    \%record;
  } 0 .. $count - 1;
}

sub write_records {
  my ($kind, $offset, @records) = @_;
  my ($template, @fields) = @{ $layouts{$kind} };
  write_at($offset, join '', map { pack $template, @{$_}{@fields} } @records);
}

# Gives nothing unless the section is all plain bundles, laid out in pages. Compressed ones are small already.
sub read_bundles {
  my ($section) = @_;
  my @bundles;
  for (my $start = $section->{offset}; $start < $section->{offset} + $section->{size};) {
    return if read_at($start, length $magic) ne $magic;
    my ($at, $end, @entries) = ($start + length($magic) + 8, 0);
    for (1 .. unpack 'Q<', read_at($at - 8, 8)) {
      my ($offset, $size, $id_length) = unpack 'Q< Q< Q<', read_at($at, 24);
      return if $offset % $page;
      push @entries, { from => $start + $offset, size => $size, id => read_at($at + 24, $id_length) };
      $at += 24 + $id_length;
      $end = $start + $offset + $size if $start + $offset + $size > $end;
    }
    push @bundles, { start => $start, entries => \@entries };
    # A NUL may follow a bundle, and the next one begins on a page.
    $start = round_up($end > $at ? $end : $at, $page);
    $start += $page if $start < $section->{offset} + $section->{size} && read_at($start, 1) eq "\0";
  }
  return @bundles;
}

# The host's entry, SPIR-V and code for a whole family, such as gfx9-generic, name no one target.
sub is_wanted { my ($entry) = @_; return $entry->{id} !~ /-(gfx[0-9a-f]{3,4})(?::|$)/ || $is_kept{$1} }

# Gives the offset at which the bundle ends.
sub write_bundle {
  my ($bundle, $start) = @_;
  my @entries = grep { is_wanted($_) } @{ $bundle->{entries} };
  my $head = $magic . pack 'Q<', scalar @entries;
  my $length = length $head;
  $length += 24 + length $_->{id} for @entries;
  for my $entry (@entries) {
    $length = round_up($length, $page);
    $head .= pack 'Q< Q< Q</a', $length, $entry->{size}, $entry->{id};
    copy($entry->{from}, $start + $length, $entry->{size});
    $length += $entry->{size};
  }
  write_at($start, $head);
  return $start + $length;
}

sub rewrite {
  my ($header, $sections, $fat, @bundles) = @_;
  my @segments = read_records('segment', $header->{segments_at}, $header->{segment_count});
  my $fat_end = $fat->{offset} + $fat->{size};
  my ($whole) = grep { $_->{type} == $PT_LOAD && $_->{offset} <= $fat->{offset} && $fat_end <= $_->{offset} + $_->{size} }
    @segments or die "$path does not load its .hip_fatbin\n";
  my $piece = sub {
    my ($old_offset, $offset, $size) = @_;
    my $address = $whole->{address} + $old_offset - $whole->{offset};
    return { %$whole, offset => $offset, address => $address, physical => $address, size => $size, memory_size => $size,
      alignment => $page };
  };

  copy(0, 0, $fat->{offset});
  my @pieces = ($piece->(($whole->{offset}) x 2, $fat->{offset} - $whole->{offset}));
  my $end = $fat->{offset};
  for my $bundle (@bundles) {
    my $start = round_up($end, $page);
    $end = write_bundle($bundle, $start);
    push @pieces, $piece->($bundle->{start}, $start, $end - $start);
  }

  # What follows moves by whole pages of the largest size that a segment asks for. Its first page may be a bundle's last.
  my ($unit) = sort { $b <=> $a } map { $_->{alignment} } @segments;
  my $rest = $fat_end - $fat_end % $page;
  my $shift = int(($rest - round_up($end, $page)) / $unit) * $unit;
  my $file_size = -s $in;
  copy($rest, $rest - $shift, $file_size - $rest);
  push @pieces, $piece->($fat_end, $fat_end - $shift, $whole->{offset} + $whole->{size} - $fat_end);
  $pieces[-1]{memory_size} += $whole->{memory_size} - $whole->{size};
  $fat->{size} = $end - $fat->{offset};
  for (@segments, @$sections) { $_->{offset} -= $shift if $_->{offset} >= $fat_end }
  $header->{sections_at} -= $shift if $header->{sections_at} >= $fat_end;

  # The longer table of segments goes at the end, outside them all. The loader then keeps a copy of its own.
  @segments = map { $_ == $whole ? grep { $_->{memory_size} } @pieces : $_ } grep { $_->{type} != $PT_PHDR } @segments;
  @{$header}{qw(segments_at segment_count)} = (round_up($file_size - $shift, 8), scalar @segments);
  write_records('segment', $header->{segments_at}, @segments);
  write_records('section', $header->{sections_at}, @$sections);
  write_records('header', 0, $header);
}

while ($path = <STDIN>) {
  chomp $path;
  next if $path !~ /\.so(\.\d+)*$/ || -l $path || !-f _ || -s _ < $page;
  my $mode = (stat _)[2] & 07777;
  open $in, '<:raw', $path or die "cannot read $path: $!\n";
  my ($header) = read_records('header', 0, 1);
  next if $header->{start} !~ /^\x7fELF\x02\x01/ || !$header->{section_count};
  my @sections = read_records('section', $header->{sections_at}, $header->{section_count});
  my $names = read_at(@{ $sections[ $header->{names} ] }{qw(offset size)});
  my ($fat) = grep { $_->{flags} & $SHF_ALLOC && unpack('Z*', substr $names, $_->{name}) eq '.hip_fatbin' } @sections;
  my @bundles = $fat ? read_bundles($fat) : ();
  next unless grep { !is_wanted($_) } map { @{ $_->{entries} } } @bundles;

  open $out, '>:raw', "$path.cut" or die "cannot write $path.cut: $!\n";
  rewrite($header, \@sections, $fat, @bundles);
  close $out and chmod $mode, "$path.cut" and rename "$path.cut", $path or die "cannot write $path: $!\n";
}
