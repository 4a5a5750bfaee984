# Runs a task's shell. Bash would die of SIGTERM and leave its commands to be killed with the environment. So, as in a
# systemd service, every process of the task gets the signal, and is waited for.
delete $ENV{PERL_BADLANG};
my ($prctl, $SET_CHILD_SUBREAPER) = (157, 36);
syscall($prctl, $SET_CHILD_SUBREAPER, 1, 0, 0, 0);

sub descendants {
  my %children;
  opendir(my $processes, "/proc") or return;
  for my $pid (grep /^\d+$/, readdir $processes) {
    open(my $stat, "<", "/proc/$pid/stat") or next;
    push @{ $children{$1} }, $pid if join("", <$stat>) =~ /.*\) \S (\d+)/s;
  }
  my @found = ($$);
  for (my $next = 0; $next < @found; $next++) { push @found, @{ $children{ $found[$next] } || [] } }
  return @found[1 .. $#found];
}

my $shell = fork // die "fork: $!\n";
if (!$shell) {
  exec { $ARGV[0] } @ARGV;
  die "$ARGV[0]: $!\n";
}

my ($is_stopping, $status);
$SIG{$_} = sub { $is_stopping = 1; local ($?, $!); kill $_[0], descendants() } for qw(TERM HUP);
$SIG{$_} = sub { kill $_[0], $shell unless defined $status } for qw(USR1 USR2);
# The whole process group gets these.
$SIG{$_} = "IGNORE" for qw(INT QUIT);
while ((my $ended = wait) > 0) {
  $status = $? if $ended == $shell;
  last if defined $status && !$is_stopping;
}
exit($status & 127 ? 128 + ($status & 127) : $status >> 8);
