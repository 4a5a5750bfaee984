# Prints a Whisper model of one layer with random weights, in the format that whisper_model_load reads.
use strict;
use warnings;
require(__FILE__ =~ s|[^/]*$|../ggml/weights.pl|r);

# whisper.cpp fixes the numbers of the special tokens, so the vocabulary has its real size.
my ($vocabulary, $end_of_text) = (51864, 50256);
my ($width, $bands, $frequencies, $audio_places, $text_places, $words, $last_place) = (64, 80, 201, 256, 32, 32, 7);

binmode STDOUT;
print pack 'V*', 0x67676d6c, $vocabulary, $audio_places, $width, 1, 1, $text_places, $width, 1, 1, $bands, 1;
print pack('V V', $bands, $frequencies);
for my $band (0 .. $bands - 1) { print floats(map { $_ == $band + 1 ? 0.02 : 0 } 0 .. $frequencies - 1) }
print pack('V', $words + 1), map { pack 'V/a*', $_ } map({ " w$_" } 1 .. $words), ' ';

sub tensor {
  my ($name, $is_half, $bytes, @shape) = @_;
  print pack('V*', scalar @shape, length $name, $is_half, @shape), $name, $bytes;
}
sub biases { my ($name, @shape) = @_; tensor("$name.bias", 0, floats(random_weights($shape[-1], 0.05)), @shape) }
sub weights {
  my ($name, $gain, @shape) = @_;
  my $inputs = 1;
  $inputs *= $_ for @shape[0 .. $#shape - 1];
  tensor("$name.weight", 1, halves(random_weights($inputs * $shape[-1], $gain / sqrt $inputs)), @shape);
}
sub norm {
  my ($name, $gain) = @_;
  tensor("$name.weight", 0, floats(map { $gain * (1 + $_) } random_weights($width, 0.1)), $width);
  biases($name, $width);
}
sub attention {
  my ($name, $sharpness) = @_;
  norm("${name}_ln", 1);
  weights("$name.query", $sharpness, $width, $width);
  weights("$name.$_", 1, $width, $width) for qw(key value out);
  biases("$name.$_", $width) for qw(query value out);
}
sub block {
  my ($name) = @_;
  attention("$name.attn", 1);
  norm("$name.mlp_ln", 1);
  weights("$name.mlp.0", 1, $width, 4 * $width);
  biases("$name.mlp.0", 4 * $width);
  weights("$name.mlp.2", 1, 4 * $width, $width);
  biases("$name.mlp.2", $width);
}

# With this seed each word of the check's transcripts wins clearly, so rounding cannot change it.
srand 28;
weights('encoder.conv1', 3, 3, $bands, $width);
weights('encoder.conv2', 1, 3, $width, $width);
biases("encoder.$_", 1, $width) for qw(conv1 conv2);
tensor('encoder.positional_embedding', 0, floats(random_weights($width * $audio_places, 0.1)), $width, $audio_places);
block('encoder.blocks.0');
norm('encoder.ln_post', 1);

# Only the words and the end of the text have embeddings. The last place holds the end's, which makes the model stop.
my @end = random_weights($width, 0.05);
my $embeddings = halves(random_weights($width * $words, 0.05)) . "\0" x (2 * $width * ($vocabulary - $words));
substr($embeddings, 2 * $width * $end_of_text, 2 * $width) = halves(@end);
tensor('decoder.token_embedding.weight', 1, $embeddings, $width, $vocabulary);
my @places = map { $_ == $last_place ? map { 200 * $_ } @end : random_weights($width, 0.3) } 0 .. $text_places - 1;
tensor('decoder.positional_embedding', 0, floats(@places), $width, $text_places);
block('decoder.blocks.0');
attention('decoder.blocks.0.cross_attn', 4);
norm('decoder.ln', 18);
