import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sharedStore } from "../support/gpuenv.ts";

// Small real models from Hugging Face, rewritten from their publishers' safetensors into ggml's formats.

export const modelFolder = `${sharedStore}-models`;

async function cached(name, makeParts) {
  const path = join(modelFolder, name);
  if (existsSync(path)) return path;
  await mkdir(modelFolder, { recursive: true });
  await writeFile(`${path}.part`, await makeParts());
  await rename(`${path}.part`, path);
  return path;
}

async function download(model, file) {
  const response = await fetch(`https://huggingface.co/${model}/resolve/main/${file}`);
  if (!response.ok) throw new Error(`${response.url} answers ${response.status}`);
  return file.endsWith(".json") ? response.json() : response.arrayBuffer();
}

/** Each tensor's `shape`, innermost first as ggml has it, and the `bits` of its numbers as 32-bit floats. */
async function tensorsOf(model) {
  const file = await download(model, "model.safetensors");
  const start = 8 + new DataView(file).getUint32(0, true);
  const { __metadata__, ...index } = JSON.parse(Buffer.from(file, 8, start - 8).toString());
  return Object.entries(index).map(([name, { dtype, shape, data_offsets: offsets }]) => {
    const bytes = file.slice(start + offsets[0], start + offsets[1]);
    const bits =
      dtype === "BF16" ? new Uint32Array(new Uint16Array(bytes)).map((n) => n << 16) : new Uint32Array(bytes);
    return { name, shape: shape.toReversed(), bits };
  });
}

const bytesOf = (array) => Buffer.from(array.buffer);
const words = (...numbers) => bytesOf(Uint32Array.from(numbers));
const longs = (...numbers) => bytesOf(BigUint64Array.from(numbers, BigInt));
const renamed = (name, table) => table.reduce((text, [from, to]) => text.replace(from, to), name);

function halvesOf(bits) {
  const floats = new Float32Array(bits.buffer);
  const halves = new Uint16Array(bits.length);
  for (let index = 0; index < bits.length; index++) {
    const magnitude = (bits[index] & 0x7fffffff) - 0x38000000;
    const rounded = magnitude < 0x800000 ? Math.round(Math.abs(floats[index]) * 2 ** 24) : (magnitude + 0x1000) >> 13;
    halves[index] = ((bits[index] >>> 16) & 0x8000) | rounded;
  }
  return halves;
}

const llamaNames = [
  ["model.embed_tokens", "token_embd"],
  ["model.norm", "output_norm"],
  ["model.layers", "blk"],
  ["input_layernorm", "attn_norm"],
  ["post_attention_layernorm", "ffn_norm"],
  ["self_attn.o_proj", "attn_output"],
  [/self_attn\.(.)_proj/, "attn_$1"],
  [/mlp\.(\w+)_proj/, "ffn_$1"],
];

/** llama.cpp rotates neighbouring rows of a head, and transformers rotates its two halves. */
function interleaveHeads(bits, [width, rows], headRows) {
  const result = new Uint32Array(bits.length);
  for (let row = 0; row < rows; row++) {
    const inHead = row % headRows;
    const from = row - inHead + (inHead >> 1) + ((inHead & 1) * headRows) / 2;
    result.set(bits.subarray(from * width, (from + 1) * width), row * width);
  }
  return result;
}

export function chatModel() {
  const model = "HuggingFaceTB/SmolLM2-135M-Instruct";
  return cached("smollm2-135m-instruct-f16.gguf", async () => {
    const [config, tokenizer, { chat_template }] = await Promise.all(
      ["config", "tokenizer", "tokenizer_config"].map((name) => download(model, `${name}.json`)),
    );
    const text = (value) => [longs(Buffer.byteLength(value)), Buffer.from(value)];
    const string = (value) => [words(8), ...text(value)];
    const strings = (values) => [words(9, 8), longs(values.length), ...values.flatMap(text)];
    const integer = (value) => [words(4, value)];
    const float = (value) => [words(6), bytesOf(Float32Array.of(value))];
    const { vocab, merges } = tokenizer.model;
    const tokens = Object.keys(vocab).sort((a, b) => vocab[a] - vocab[b]);
    const [normal, control] = [1, 3];
    const kinds = tokens.map((_, id) => (tokenizer.added_tokens.some((added) => added.id === id) ? control : normal));
    const facts = Object.entries({
      "general.architecture": string("llama"),
      "llama.block_count": integer(config.num_hidden_layers),
      "llama.context_length": integer(config.max_position_embeddings),
      "llama.embedding_length": integer(config.hidden_size),
      "llama.feed_forward_length": integer(config.intermediate_size),
      "llama.attention.head_count": integer(config.num_attention_heads),
      "llama.attention.head_count_kv": integer(config.num_key_value_heads),
      "llama.attention.layer_norm_rms_epsilon": float(config.rms_norm_eps),
      "llama.rope.freq_base": float(config.rope_theta),
      "tokenizer.chat_template": string(chat_template),
      "tokenizer.ggml.model": string("gpt2"),
      "tokenizer.ggml.pre": string("smollm"),
      "tokenizer.ggml.tokens": strings(tokens),
      "tokenizer.ggml.token_type": [words(9, 5), longs(kinds.length), bytesOf(Uint32Array.from(kinds))],
      "tokenizer.ggml.merges": strings(merges.map((merge) => [merge].flat().join(" "))),
      "tokenizer.ggml.bos_token_id": integer(config.bos_token_id),
      "tokenizer.ggml.eos_token_id": integer(config.eos_token_id),
    });

    const headRows = config.hidden_size / config.num_attention_heads;
    const [index, data] = [[], []];
    let offset = 0;
    for (const { name, shape, bits } of await tensorsOf(model)) {
      const ordered = /[qk]_proj/.test(name) ? interleaveHeads(bits, shape, headRows) : bits;
      const isHalf = shape.length > 1;
      index.push(
        ...text(renamed(name, llamaNames)),
        words(shape.length),
        longs(...shape),
        words(isHalf),
        longs(offset),
      );
      data.push(bytesOf(isHalf ? halvesOf(ordered) : ordered));
      offset += data.at(-1).length;
    }
    const start = [Buffer.from("GGUF"), words(3), longs(data.length, facts.length)];
    const head = Buffer.concat([start, facts.flatMap(([key, value]) => text(key).concat(value)), index].flat());
    return [head, Buffer.alloc(-head.length & 31), ...data];
  });
}

const whisperNames = [
  ["model.", ""],
  ["layers", "blocks"],
  ["embed_positions.weight", "positional_embedding"],
  ["embed_tokens", "token_embedding"],
  ["encoder.layer_norm", "encoder.ln_post"],
  ["decoder.layer_norm", "decoder.ln"],
  ["final_layer_norm", "mlp_ln"],
  ["_layer_norm", "_ln"],
  ["self_attn", "attn"],
  ["encoder_attn", "cross_attn"],
  ...Object.entries({ q_proj: "query", k_proj: "key", v_proj: "value", out_proj: "out", fc1: "mlp.0", fc2: "mlp.2" }),
];

/** GPT-2's vocabulary writes the bytes that do not print as the characters from U+0100 on. */
function tokenBytes(token) {
  const unprintable = [...Array(174).keys()].filter(
    (byte) => byte <= 32 || (byte >= 127 && byte <= 160) || byte === 173,
  );
  return Buffer.from([...token].map((letter) => letter.codePointAt(0)).map((code) => unprintable[code - 256] ?? code));
}

export function speechModel() {
  const model = "openai/whisper-tiny";
  return cached("whisper-tiny.bin", async () => {
    const [config, vocab, { mel_filters: filters }] = await Promise.all(
      ["config", "vocab", "preprocessor_config"].map((name) => download(model, `${name}.json`)),
    );
    const sizes = (side, places) => [
      places,
      config.d_model,
      config[`${side}_attention_heads`],
      config[`${side}_layers`],
    ];
    const tokens = Object.keys(vocab).sort((a, b) => vocab[a] - vocab[b]);
    const tensors = (await tensorsOf(model)).flatMap((tensor) => {
      const name = renamed(tensor.name, whisperNames);
      const isHalf = tensor.shape.length > 1 && name.endsWith("weight");
      const shape = /conv.\.bias/.test(name) ? [1, ...tensor.shape] : tensor.shape;
      const numbers = isHalf ? halvesOf(tensor.bits) : tensor.bits;
      return [words(shape.length, name.length, isHalf, ...shape), Buffer.from(name), bytesOf(numbers)];
    });
    return [
      words(0x67676d6c, config.vocab_size),
      words(...sizes("encoder", config.max_source_positions), ...sizes("decoder", config.max_target_positions)),
      words(config.num_mel_bins, 1, filters.length, filters[0].length),
      bytesOf(Float32Array.from(filters.flat())),
      words(tokens.length),
      Buffer.concat(tokens.map(tokenBytes).flatMap((bytes) => [words(bytes.length), bytes])),
      ...tensors,
    ];
  });
}
