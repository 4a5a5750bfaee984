# Prints a GGUF file: a Llama of one layer with random weights. The format is in ggml's docs/gguf.md.
use strict;
use warnings;
require(__FILE__ =~ s|[^/]*$|../ggml/weights.pl|r);

# A block of Q4_K holds 256 weights of a row. Heads are 64 wide and share their keys in pairs, as in real models.
my ($width, $heads, $key_heads) = (256, 4, 2);
my @tokens = ('<unk>', '<s>', '</s>', map({ sprintf '<0x%02X>', $_ } 0 .. 127), "\xe2\x96\x81", map { "w$_" } 1 .. 124);
my ($unknown, $control, $byte, $word) = (2, 3, 6, 1);
my @kinds = ($unknown, $control, $control, ($byte) x 128, ($word) x 125);

sub text { pack 'Q</a*', $_[0] }
sub integer { pack 'V V', 4, $_[0] }
sub float { pack 'V f<', 6, $_[0] }
sub string { pack('V', 8) . text($_[0]) }
sub array { my ($type, @items) = @_; pack('V V Q<', 9, $type, scalar @items) . join '', @items }

my %facts = (
  'general.architecture' => string('llama'),
  'llama.block_count' => integer(1),
  'llama.context_length' => integer(256),
  'llama.embedding_length' => integer($width),
  'llama.feed_forward_length' => integer($width),
  'llama.attention.head_count' => integer($heads),
  'llama.attention.head_count_kv' => integer($key_heads),
  'llama.attention.layer_norm_rms_epsilon' => float(1e-5),
  'tokenizer.ggml.model' => string('llama'),
  'tokenizer.ggml.tokens' => array(8, map { text($_) } @tokens),
  'tokenizer.ggml.token_type' => array(5, map { pack 'V', $_ } @kinds),
);

my ($index, $data, $tensors) = ('', '', 0);
sub tensor {
  my ($name, $type, $bytes, @shape) = @_;
  $index .= text("$name.weight") . pack('V/Q<', @shape) . pack('V Q<', $type, length $data);
  $data .= $bytes;
  $tensors++;
}
sub gains { tensor($_[0], 0, floats(map { 1 + $_ } random_weights($width, 0.1)), $width) }
sub matrix {
  my ($name, $rows, $gain) = @_;
  tensor($name, 1, halves(random_weights($width * $rows, $gain / sqrt $width)), $width, $rows);
}

# The embeddings are faint, so the predictions come from the attention and the feed-forward part.
srand 1;
matrix('token_embd', scalar @tokens, 1);
gains($_) for qw(blk.0.attn_norm blk.0.ffn_norm output_norm);
matrix("blk.0.$_", $width * $key_heads / $heads, 1) for qw(attn_k attn_v);
matrix("blk.0.$_", $width, 1) for qw(attn_q attn_output ffn_gate ffn_up ffn_down);
matrix('output', scalar @tokens, 1);

my $head = pack('a4 V Q< Q<', 'GGUF', 3, $tensors, scalar keys %facts);
$head .= text($_) . $facts{$_} for sort keys %facts;
binmode STDOUT;
print pack('a* x!32', $head . $index), $data;
