# Starts llama-server on a socket in the current folder, and talks to it. It needs perl-base alone.
use strict;
use warnings;
use IO::Socket::UNIX;

my $socket = "llama-$$.sock";
my $server;

# The server's own status says more than ours, as when the emulator has stopped it.
sub end_as_the_server { exit($? >> 8 || 1) }

# Gives the whole answer, or an empty text if the server does not listen.
sub request {
  my ($line, $body) = @_;
  my $peer = IO::Socket::UNIX->new(Peer => $socket) or return '';
  print $peer "$line HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n",
    'Content-Length: ', length $body, "\r\n\r\n$body";
  local $/;
  return <$peer> // '';
}

sub start_server {
  $server = fork // die "cannot fork: $!\n";
  exec 'llama-server', '--host', $socket, @_ or die "cannot start llama-server: $!\n" unless $server;
  my $no_hang = 1;
  until (request('GET /health', '') =~ /\A\S+ 200/) {
    end_as_the_server() if waitpid $server, $no_hang;
    select undef, undef, undef, 0.1;
  }
}

# The log-probabilities of the COUNT likeliest tokens after these, by the tokens' numbers. The server keeps what it
# has read, so a prompt that is one token longer than the last takes the kernels that generate text.
sub predictions {
  my ($count, @tokens) = @_;
  my $prompt = join ',', @tokens;
  my $answer = request('POST /completion', qq({"prompt":[$prompt],"n_predict":1,"n_probs":$count,"temperature":0}));
  my %logarithms = $answer =~ /"id":(\d+),"token":"(?:[^"\\]|\\.)*","bytes":\[[\d,]*\],"logprob":(-?\d[^,}]*)/g;
  print STDERR 'llama-server answered: ', substr($answer, 0, 1000), "\n" unless %logarithms;
  return %logarithms;
}

sub stop_server {
  kill 'TERM', $server;
  waitpid $server, 0;
  end_as_the_server() if $?;
}

1;
