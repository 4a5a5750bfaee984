"""A training script in the habits of CUDA's tutorials. It prints what the test compares, as JSON."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


def train(device):
    torch.manual_seed(0)
    torch.cuda.manual_seed_all(0)
    torch.backends.cudnn.benchmark = True
    pictures = torch.randn(32, 1, 8, 8)
    data = TensorDataset(pictures, (pictures.mean((1, 2, 3)) > 0).long())
    loader = DataLoader(data, batch_size=16, num_workers=1, pin_memory=True, persistent_workers=True)
    model = nn.Sequential(nn.Conv2d(1, 4, 3), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten(), nn.Linear(36, 2)).to(device)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
    scaler = torch.amp.GradScaler("cuda")
    losses = []
    for _ in range(4):
        for inputs, labels in loader:
            optimizer.zero_grad()
            with torch.autocast("cuda"):
                loss = nn.CrossEntropyLoss()(model(inputs.to(device, non_blocking=True)), labels.to(device))
            scaler.scale(loss).backward()
            scaler.step(optimizer)
            scaler.update()
            losses.append(loss.item())
    return losses


def reloaded(tensor, **options):
    file = io.BytesIO()
    torch.save(tensor, file)
    file.seek(0)
    return torch.load(file, **options)


def ways_to_the_card():
    ones = torch.ones(2)
    return [
        ones.cuda(),
        ones.cuda(0, non_blocking=True),
        ones.to("cuda:0", torch.float32),
        ones.to(device="cuda"),
        torch.ones(2, device="cuda"),
        torch.ones_like(ones, device=torch.device("cuda", 0)),
        nn.LayerNorm(2).cuda().weight,
        nn.LayerNorm(2).to("cuda").weight,
        nn.LayerNorm(2, device="cuda").weight,
        reloaded(ones, map_location="cuda"),
        reloaded(ones.cuda()),
        ThreadPoolExecutor().submit(lambda: ones.to("cuda")).result(),
        torch.jit.script(nn.ReLU())(ones.cuda()),
        torch.compile(nn.ReLU())(ones.cuda()),
    ]


if __name__ == "__main__":
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    found = {"device": device.type, "losses": train(device)}
    if torch.cuda.is_available():
        torch.cuda.synchronize()
        found["name"] = torch.cuda.get_device_name(0)
        found["tensors"] = [[str(tensor.device), *tensor.tolist()] for tensor in ways_to_the_card()]
    print(json.dumps(found))
