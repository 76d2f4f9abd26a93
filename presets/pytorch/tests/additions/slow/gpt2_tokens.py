"""The tokens that Gpt2Tokens.java must reach."""

import sys
from pathlib import Path

import torch
from transformers import GPT2LMHeadModel, GPT2Tokenizer


@torch.no_grad()
def main(folder: str, count: int) -> None:
    tokenizer = GPT2Tokenizer.from_pretrained(folder)
    model = GPT2LMHeadModel.from_pretrained(folder).eval()
    results = {}
    for i, prompt in enumerate(Path("prompts").read_text("utf-8").split("\0")):
        tokens = torch.tensor([tokenizer.encode(prompt)])
        results[str(i)] = model.generate(
            tokens,
            attention_mask=torch.ones_like(tokens),
            do_sample=False,
            max_new_tokens=count,
            eos_token_id=None,
        )
    torch.save(results, "tokens.pt")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
