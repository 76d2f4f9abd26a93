"""The losses and weights that Resuming.java must reach."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from common import wave, with_known_weights, write

EXAMPLES, BATCH, EPOCHS = 48, 8, 5


class Cnn(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            nn.Conv2d(1, 4, 3, padding="same", bias=False),
            nn.BatchNorm2d(4),
            nn.ReLU(),
            nn.MaxPool2d(2),
            nn.Dropout(0.2),
        )
        self.head = nn.Linear(36, 3)
        self.offset = nn.Parameter(torch.zeros(3))

    def forward(self, x: Tensor) -> Tensor:
        logits: Tensor = self.head(self.features(x).flatten(1))
        return logits + self.offset


def main() -> None:
    labels = torch.arange(EXAMPLES) % 3
    images = torch.stack([wave(i, 1, 6, 6) * 0.5 for i in range(EXAMPLES)])
    for image, label in zip(images, labels, strict=True):
        image[0, 2 * label] += 1

    model = with_known_weights(Cnn())
    optimiser = torch.optim.AdamW(model.parameters(), 0.02, weight_decay=0.1)
    losses = []
    for epoch in range(EPOCHS):
        torch.manual_seed(epoch)
        for batch in torch.randperm(EXAMPLES).split(BATCH):
            optimiser.zero_grad()
            loss = F.cross_entropy(model(images[batch]), labels[batch])
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            losses.append(loss.item())
        # libtorch's StepLR decays one step later than Python's.
        if epoch > 0 and epoch % 2 == 0:
            optimiser.param_groups[0]["lr"] *= 0.5
    write("resuming", {"losses": torch.tensor(losses), "logits": model.eval()(images[:3])})


if __name__ == "__main__":
    main()
