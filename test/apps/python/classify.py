"""Prints the scores that a trained ResNet-18 gives to a drawn picture, on the card and on the processor."""

import json

import timm
import torch

model = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
y, x = torch.meshgrid(torch.arange(224), torch.arange(224), indexing="ij")
chessboard = ((x // 28 + y // 28) % 2 * 4.0 - 2).expand(1, 3, -1, -1)
with torch.no_grad():
    cpu = model(chessboard)
    card = model.cuda()(chessboard.cuda())
print(json.dumps({"device": card.device.type, "card": card[0].tolist(), "cpu": cpu[0].tolist()}))
