# Usage: predictions.pl record FILE [llama-server's options] | compare REFERENCE OTHER
# For a model of any size: the likeliest next tokens at several places in a sentence, a line for each place.
use strict;
use warnings;
use IO::Socket::UNIX;

my $text = 'The river runs past the old mill and under the stone bridge, where the children of the village '
  . 'come to play in the summer, and then it flows down to the sea.';
my ($places, $likeliest, $least_agreement) = (6, 40, 0.8);

sub post {
  my ($socket, $line, $body) = @_;
  my $peer = IO::Socket::UNIX->new(Peer => $socket) or return '';
  print $peer "$line HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: ", length $body, "\r\n\r\n$body";
  local $/;
  return <$peer> // '';
}

sub record {
  my ($path, @options) = @_;
  my ($socket, $no_hang) = ("$path.sock", 1);
  my $server = fork // die "cannot fork: $!\n";
  exec 'llama-server', '--host', $socket, @options or die "cannot start llama-server: $!\n" unless $server;
  until (post($socket, 'GET /health', '') =~ /\A\S+ 200/) {
    exit($? >> 8 || 1) if waitpid $server, $no_hang;
    select undef, undef, undef, 0.1;
  }

  my ($list) = post($socket, 'POST /tokenize', qq({"content":"$text","add_special":true})) =~ /"tokens":\[([\d,]+)\]/;
  my @tokens = split /,/, $list // '';
  open my $file, '>', $path or die "cannot write $path: $!\n";
  # The first place takes the kernels that read a prompt, and each later one those that add a token.
  for my $last (grep { $_ >= 0 } @tokens - $places .. $#tokens) {
    my $request = '{"prompt":[' . join(',', @tokens[0 .. $last]) . qq(],"n_predict":1,"n_probs":$likeliest,"temperature":0});
    my %logarithms = post($socket, 'POST /completion', $request) =~ /"id":(\d+),"token":.*?"logprob":(-?\d[^,}]*)/g;
    print $file join(' ', %logarithms), "\n";
  }
  kill 'TERM', $server;
  waitpid $server, 0;
  exit($? >> 8 || ($? ? 1 : 0));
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
