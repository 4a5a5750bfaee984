"""Makes a picture with a tiny untrained Stable Diffusion pipeline, on the card and on the processor."""

import json

import torch
from diffusers import AutoencoderKL, DDIMScheduler, StableDiffusionPipeline, UNet2DConditionModel

torch.manual_seed(0)
unet = UNet2DConditionModel(
    sample_size=8,
    block_out_channels=(32, 32),
    layers_per_block=1,
    down_block_types=("CrossAttnDownBlock2D", "DownBlock2D"),
    up_block_types=("UpBlock2D", "CrossAttnUpBlock2D"),
    cross_attention_dim=16,
)
pipeline = StableDiffusionPipeline(
    vae=AutoencoderKL(block_out_channels=(32,)),
    unet=unet,
    scheduler=DDIMScheduler(steps_offset=1, clip_sample=False),
    **dict.fromkeys(["text_encoder", "tokenizer", "safety_checker", "feature_extractor"]),
    requires_safety_checker=False,
)
prompt, noise = torch.randn(1, 5, 16), torch.randn(1, 4, 8, 8)


def draw(device):
    inputs = {"prompt_embeds": prompt.to(device), "negative_prompt_embeds": prompt.to(device) * 0, "latents": noise}
    return pipeline.to(device)(**inputs, num_inference_steps=2, output_type="pt").images.flatten()


cpu, card = draw("cpu"), draw("cuda")
print(json.dumps({"device": card.device.type, "card": card.tolist(), "cpu": cpu.tolist()}))
