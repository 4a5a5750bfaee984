# Usage: predictions.pl record FILE [llama-server's options] | compare REFERENCE OTHER
# For a model of any size: the likeliest next tokens at several places in a sentence, a line for each place.
use strict;
use warnings;
require(__FILE__ =~ s|[^/]*$|../llama.cpp/server.pl|r);

my $text = 'The river runs past the old mill and under the stone bridge, where the children of the village '
  . 'come to play in the summer, and then it flows down to the sea.';
my ($places, $likeliest, $least_agreement) = (6, 40, 0.8);

sub record {
  my ($path, @options) = @_;
  start_server(@options);
  my ($list) = request('POST /tokenize', qq({"content":"$text","add_special":true})) =~ /"tokens":\[([\d,]+)\]/;
  my @tokens = split /,/, $list // '';
  open my $file, '>', $path or die "cannot write $path: $!\n";
  for my $last (grep { $_ >= 0 } @tokens - $places .. $#tokens) {
    print $file join(' ', predictions($likeliest, @tokens[0 .. $last])), "\n";
  }
  stop_server();
}

sub read_places {
  open my $file, '<', $_[0] or return;
  return map { +{split} } <$file>;
}

sub finish { print "$_[1]\n"; exit $_[0] }

# The share of the reference's probability that the other gives to the same tokens.
sub compare {
  my @reference = read_places($_[0]);
  my @other = read_places($_[1]);
  finish(1, 'the processor made no predictions with this model') if !@reference || grep { !%$_ } @reference;
  my $agreement = 0;
  for my $place (0 .. $#reference) {
    my ($shared, $total) = (0, 0);
    while (my ($token, $logarithm) = each %{ $reference[$place] }) {
      my $others = $other[$place]{$token};
      $total += exp $logarithm;
      $shared += exp($others < $logarithm ? $others : $logarithm) if defined $others;
    }
    $agreement += $shared / $total / @reference;
  }
  my $figure = sprintf '%.0f%%', 100 * $agreement;
  finish(0, "the card's predictions agree with the processor's to $figure") if $agreement >= $least_agreement;
  finish(1, "with this model, the card's predictions agree with the processor's only to $figure");
}

my $action = shift;
$action eq 'record' ? record(@ARGV) : compare(@ARGV);
