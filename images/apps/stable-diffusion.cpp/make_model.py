"""A small image model with random weights. It is a FLUX, since stable-diffusion.cpp takes that design's sizes from the
file, and Stable Diffusion's from a table."""

import json

import numpy as np

WIDTH, HEAD, PATCH, LATENT, TEXT = 128, 128, 64, 16, 64


class Weights:
    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.tensors = {}

    def layer(self, name, *shape, gain=1, bias=0):
        """`shape` begins with the number of outputs. `bias` is the biases' mean, or None for a layer without them."""
        deviation = gain / np.sqrt(np.prod(shape[1:]))
        self.tensors[f"{name}.weight"] = self.random.normal(0, deviation, shape).astype("<f2")
        if bias is not None:
            self.tensors[f"{name}.bias"] = self.random.normal(bias, 0.02, shape[0]).astype("<f2")

    def gains(self, name, count):
        self.tensors[name] = self.random.normal(1, 0.1, count).astype("<f2")

    def head_norms(self, name):
        for part in "query", "key":
            self.gains(f"{name}.norm.{part}_norm.scale", HEAD)

    def save(self, path):
        """As safetensors: the length of an index, the index in JSON, and the numbers."""
        index, data = {}, bytearray()
        for name, tensor in self.tensors.items():
            index[name] = {"dtype": "F16", "shape": tensor.shape, "data_offsets": [len(data), len(data) + tensor.nbytes]}
            data += tensor.tobytes()
        head = json.dumps(index).encode()
        path.write_bytes(len(head).to_bytes(8, "little") + head + data)


def text_encoder():
    """A T5 of one block with one head. The tokenizer is built in, so the vocabulary has its real size."""
    model = Weights(0)
    model.layer("shared", 32128, TEXT, gain=8, bias=None)
    block = "encoder.block.0.layer"
    for part in "qkvo":
        model.layer(f"{block}.0.SelfAttention.{part}", TEXT, TEXT, gain=0.5, bias=None)
    model.layer(f"{block}.0.SelfAttention.relative_attention_bias", 32, 1, bias=None)
    for part in "wi_0", "wi_1", "wo":
        model.layer(f"{block}.1.DenseReluDense.{part}", TEXT, TEXT, bias=None)
    for norm in f"{block}.0.layer_norm", f"{block}.1.layer_norm", "encoder.final_layer_norm":
        model.gains(f"{norm}.weight", TEXT)
    return model


def transformer():
    model = Weights(1)
    model.layer("img_in", WIDTH, PATCH)
    model.layer("txt_in", WIDTH, TEXT)
    for name, inputs in ("time_in", 256), ("vector_in", 768):
        model.layer(f"{name}.in_layer", WIDTH, inputs, gain=2)
        model.layer(f"{name}.out_layer", WIDTH, WIDTH, gain=2)
    for side in "double_blocks.0.img", "double_blocks.0.txt":
        model.layer(f"{side}_mod.lin", 6 * WIDTH, WIDTH)
        model.layer(f"{side}_attn.qkv", 3 * WIDTH, WIDTH)
        model.head_norms(f"{side}_attn")
        model.layer(f"{side}_attn.proj", WIDTH, WIDTH)
        model.layer(f"{side}_mlp.0", 4 * WIDTH, WIDTH)
        model.layer(f"{side}_mlp.2", WIDTH, 4 * WIDTH)
    model.layer("single_blocks.0.modulation.lin", 3 * WIDTH, WIDTH)
    model.layer("single_blocks.0.linear1", 7 * WIDTH, WIDTH)
    model.head_norms("single_blocks.0")
    model.layer("single_blocks.0.linear2", WIDTH, 5 * WIDTH)
    model.layer("final_layer.adaLN_modulation.1", 2 * WIDTH, WIDTH)
    model.layer("final_layer.linear", PATCH, WIDTH)
    return model


def autoencoder():
    """A TAESD, whose layers go by number. Its encoder is not run, but must be there."""
    model = Weights(2)

    def half(name, inputs, blocks, resizings, last, outputs):
        model.layer(f"{name}.layers.0", 64, inputs, 3, 3)
        for block in blocks:
            for step in 0, 2, 4:
                model.layer(f"{name}.layers.{block}.conv.{step}", 64, 64, 3, 3)
        for resizing in resizings:
            model.layer(f"{name}.layers.{resizing}", 64, 64, 3, 3, bias=None)
        # This puts the picture around grey, so that little of it is clipped.
        model.layer(f"{name}.layers.{last}", outputs, 64, 3, 3, gain=0.4, bias=0.5)

    half("decoder", LATENT, [2, 3, 4, 7, 8, 9, 12, 13, 14, 17], [6, 11, 16], 18, 3)
    half("encoder", 3, [1, 3, 4, 5, 7, 8, 9, 11, 12, 13], [2, 6, 10], 14, LATENT)
    return model
