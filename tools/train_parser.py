"""Trains the parser and writes its weights. Needs torch and onnx, which the app does not.

python tools/train_parser.py $DTK_DATA/gum -o dtk_core/data/parser.onnx --work build/parser
"""

import argparse
import random
import time
import warnings
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import joblib
import numpy as np
import torch
from parser_training.conventions import to_penn
from parser_training.examples import Batch, Example, Inventory, batches, training_groups
from parser_training.network import Network, export, log_partition
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from dtk_core.base.saving import write_whole
from dtk_core.base.text import read_text
from dtk_core.language.model.minilm import LanguageModel, load_model
from dtk_core.language.parser.accuracy import measure
from dtk_core.language.parser.parsing import WEIGHTS_FORMAT, Parser
from dtk_core.language.parser.span_chart import all_spans
from dtk_core.trees.reading import read_trees
from dtk_core.trees.tree import Tree

EXTRA_TREES = Path(__file__).parent / "parser_training" / "extra.ptb"
LEARNING_RATE = 2.5e-3
BIASES = (0.0, 0.3, -0.3)


class RememberingModel(LanguageModel):
    """The language model is frozen, so each sentence goes through it once."""

    def __init__(self, known: dict[tuple[str, ...], np.ndarray]) -> None:
        self.known = known

    def lower_layers(self, tokens: Sequence[str]) -> np.ndarray:
        if tuple(tokens) not in self.known:
            self.known[tuple(tokens)] = load_model().lower_layers(tokens).astype(np.float16)
        return self.known[tuple(tokens)].astype(np.float32)


def loss_of(network: Network, batch: Batch) -> torch.Tensor:
    starts, ends = map(torch.from_numpy, all_spans(batch.longest))
    # Hiding whole words now and then makes the network read their neighbours.
    shown = torch.rand(*batch.meanings.shape[:2], 1) > 0.04
    tags, scores, spans = network(batch.meanings * shown, batch.spellings, starts, ends)
    gold = (batch.sentences, batch.spans)
    structure = log_partition(scores, batch.lengths).sum() - scores[gold].sum()
    labels = functional.cross_entropy(network.label(spans[gold]), batch.labels, reduction="sum", label_smoothing=0.02)
    tagging = functional.cross_entropy(tags.flatten(0, 1), batch.tags.flatten(), reduction="sum", label_smoothing=0.02)
    return (structure + labels + tagging) / batch.lengths.sum()


def learning_rate(share_done: float) -> float:
    return LEARNING_RATE * min(share_done / 0.02 + 0.01, 1.0, (1.02 - share_done) / 0.7)


def train(folder: Path, output: Path, epochs: int, work: Path) -> None:
    chance = random.Random(0)
    groups = training_groups(_read(folder / "train.ptb"), _read(EXTRA_TREES), chance)
    development = [to_penn(tree) for tree in _read(folder / "dev.ptb")]
    trees = [tree for group, _ in groups for tree in group]
    inventory = Inventory.of(trees)
    work.mkdir(parents=True, exist_ok=True)
    cache, checkpoint = work / "layers.joblib", work / "checkpoint.pt"
    model = RememberingModel(joblib.load(cache) if cache.exists() else {})
    for tree in trees + development:
        model.lower_layers(tree.words)
    if not cache.exists():
        joblib.dump(model.known, cache)

    sample = np.concatenate([model.lower_layers(tree.words) for tree in groups[0][0][::4]])
    mean, spread = sample.mean(axis=0), sample.std(axis=0).clip(min=0.05)
    examples = [
        ([Example(tree, (model.lower_layers(tree.words) - mean) / spread, inventory) for tree in group], count)
        for group, count in groups
    ]
    network = Network(len(inventory.tags), len(inventory.label_chains))
    averaged = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.99))
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.08, fused=True)
    description = WEIGHTS_FORMAT.dumps(asdict(inventory))
    parts = (network, averaged, optimizer)
    done, states = torch.load(checkpoint) if checkpoint.exists() else (0, ())
    for part, state in zip(parts, states, strict=False):
        part.load_state_dict(state)
    best = 0.0
    for epoch in range(done + 1, epochs + 1):
        chance.seed(epoch)
        torch.manual_seed(epoch)
        plan = batches(examples, chance)
        for step, batch in enumerate(plan):
            optimizer.param_groups[0]["lr"] = learning_rate((epoch - 1 + step / len(plan)) / epochs)
            optimizer.zero_grad()
            loss_of(network, Batch(batch, chance)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            if step % min(epoch, 4) == 0:
                averaged.update_parameters(network)
        torch.save((epoch, [part.state_dict() for part in parts]), checkpoint)
        if epoch % 3 and epoch not in (1, epochs):
            continue
        for bias in BIASES if epoch == epochs else BIASES[:1]:
            weights = export(averaged.module, torch.from_numpy(mean), torch.from_numpy(spread), description, bias)
            parser = Parser(model, weights)
            accuracy = measure((tree, parser.parse(tree.words)) for tree in development)
            figures = " ".join(f"{name} {100 * value:.2f}" for name, value in accuracy._asdict().items())
            print(f"epoch {epoch} bias {bias}: {figures}, {time.process_time():.0f} CPU s", flush=True)
            if accuracy.f1 > best:
                best = accuracy.f1
                with write_whole(output) as file:
                    file.write(weights)


def _read(path: Path) -> list[Tree]:
    return read_trees(read_text(path).text)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folder", type=Path, help="holds train.ptb and dev.ptb")
    options.add_argument("-o", "--output", type=Path, required=True)
    options.add_argument("--epochs", type=int, default=16)
    options.add_argument("--work", type=Path, required=True, help="a folder for resuming; empty it to start afresh")
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    warnings.filterwarnings("ignore", module="torch.onnx")
    train(**vars(options.parse_args()))


if __name__ == "__main__":
    main()
