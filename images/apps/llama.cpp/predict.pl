# Usage: predict.pl FILE [llama-server's options]. Has the server read a prompt, then go on token by token. FILE gets
# a line for each step, with the log-probability of every token.
use strict;
use warnings;
require(__FILE__ =~ s|[^/]*$|server.pl|r);

my ($path, @options) = @ARGV;
start_server(@options);
open my $file, '>', $path or die "cannot write $path: $!\n";
# The tokens are given, so a near tie cannot send two devices different ways.
for my $length (24 .. 28) {
  my %logarithms = predictions(256, map { 3 + $_ * 37 % 250 } 1 .. $length);
  print $file join(' ', @logarithms{ sort { $a <=> $b } keys %logarithms }), "\n";
}
stop_server();
