# Random weights, for models that are small enough to make for each check. Perl's rand is the same on every machine.
use strict;
use warnings;

# COUNT numbers around 0, with this standard deviation.
sub random_weights {
  my ($count, $deviation) = @_;
  return map { (rand(2) - 1) * sqrt(3) * $deviation } 1 .. $count;
}

sub floats { pack 'f<*', @_ }

# Rounds toward 0, and makes 0 of what a half holds only as a denormal.
sub halves {
  return pack 'v*', map {
    my $magnitude = ($_ & 0x7fffffff) - 0x38000000;
    $magnitude < 0x800000 ? 0 : ($_ >> 16 & 0x8000) | $magnitude >> 13
  } unpack 'V*', floats(@_);
}

1;
