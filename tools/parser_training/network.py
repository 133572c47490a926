"""The parser's network in torch: a BiLSTM over frozen MiniLM layers, scoring tags, spans and labels."""

import io

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from dtk_core.language.model.minilm import LOWER_LAYERS, WIDTH
from dtk_core.language.parser.spelling import BUCKETS, FEATURES

MEANING = LOWER_LAYERS * WIDTH
SPELLING, INPUT, STATE, SPAN, PRODUCT, WIDTHS = 32, 256, 128, 128, 48, 16


class Network(nn.Module):
    def __init__(self, tags: int, label_chains: int) -> None:
        super().__init__()
        self.spelling = nn.Embedding(BUCKETS, SPELLING)
        nn.init.normal_(self.spelling.weight, std=0.3)
        self.from_meaning = nn.Linear(MEANING, INPUT)
        self.from_spelling = nn.Linear(FEATURES * SPELLING, INPUT, bias=False)
        self.entry_norm = nn.LayerNorm(INPUT)
        self.layers = nn.ModuleList(nn.LSTM(INPUT, STATE, batch_first=True, bidirectional=True) for _ in range(2))
        self.tag = nn.Linear(INPUT, tags)
        self.fences = nn.Linear(2 * INPUT, 2 * (SPAN + PRODUCT))
        self.width = nn.Embedding(WIDTHS, SPAN)
        nn.init.zeros_(self.width.weight)
        self.phrase = nn.Linear(SPAN, 1)
        self.label = nn.Linear(SPAN, label_chains)

    def forward(self, meanings: Tensor, spellings: Tensor, starts: Tensor, ends: Tensor) -> tuple[Tensor, ...]:
        """Tag scores, each span's score as a phrase, and the spans' features for `label`.

        `meanings` and `spellings` have a row for each edge of the sentence.
        """
        spelled = self.from_spelling(self._drop(self.spelling(spellings).flatten(2), 0.2))
        states = self.entry_norm(self.from_meaning(self._drop(meanings, 0.15)) + spelled)
        for layer in self.layers:
            states = 0.5 * states + 2 * layer(self._drop(states, 0.2))[0]
        states = self._drop(states, 0.2)
        # A span lies between two fences, and a fence between two words.
        fences = self.fences(torch.cat([states[:, :-1], states[:, 1:]], dim=2))
        opening, closing, left, right = fences.split([SPAN, SPAN, PRODUCT, PRODUCT], dim=2)
        widths = self.width((ends - starts - 1).clamp(max=WIDTHS - 1))
        spans = (opening.index_select(1, starts) + closing.index_select(1, ends) + widths).relu()
        products = (left @ right.transpose(1, 2)).flatten(1).index_select(1, starts * left.shape[1] + ends)
        return self.tag(states[:, 1:-1]), self.phrase(spans)[..., 0] + products / PRODUCT**0.5, spans

    def _drop(self, values: Tensor, rate: float) -> Tensor:
        if not self.training:
            return values
        # Several times faster on a CPU than functional.dropout.
        return values * torch.rand_like(values).ge_(rate).div_(1 - rate)


def log_partition(scores: Tensor, lengths: Tensor) -> Tensor:
    """For each sentence, the log of the summed weight of all its trees. `scores` follows `all_spans`."""
    longest = int(lengths.max())
    # by_start: a span as one child. by_end: a span as one child or as a row of several.
    by_start = scores.new_zeros(len(scores), longest + 1, longest + 1)
    by_end = torch.zeros_like(by_start)
    for width, score in enumerate(scores.split(list(range(longest, 0, -1)), dim=1), 1):
        count = longest - width + 1
        optional = functional.softplus(score)
        if width == 1:
            by_start[:, :count, 1] = by_end[:, 1:, longest - 1] = optional
        else:
            row = (by_start[:, :count, 1:width] + by_end[:, width:, count:longest]).logsumexp(dim=2)
            by_start[:, :count, width] = row + score
            by_end[:, width:, longest - width] = row + optional
    return by_start[torch.arange(len(scores)), 0, lengths]


class _OneSentence(nn.Module):
    """The network as the parser calls it."""

    def __init__(self, network: Network, mean: Tensor, spread: Tensor, bias: float) -> None:
        super().__init__()
        self.network, self.mean, self.spread, self.bias = network, mean, spread, bias

    def forward(self, meanings: Tensor, spellings: Tensor, starts: Tensor, ends: Tensor) -> tuple[Tensor, ...]:
        edge = torch.zeros(1, MEANING)
        rows = torch.cat([edge, (meanings - self.mean) / self.spread, edge])
        tags, scores, spans = self.network(rows[None], spellings[None], starts, ends)
        return tags[0].argmax(dim=1), scores[0] + self.bias, self.network.label(spans[0]).argmax(dim=1)


def export(network: Network, mean: Tensor, spread: Tensor, description: str, bias: float = 0.0) -> bytes:
    """An ONNX model, with its large weights stored at half precision. `bias` favours more phrases."""
    example = (torch.zeros(2, MEANING), torch.zeros(4, FEATURES).long(), torch.tensor([0, 1]), torch.tensor([1, 2]))
    axes = {"meanings": {0: "tokens"}, "spellings": {0: "places"}, "starts": {0: "spans"}, "ends": {0: "spans"}}
    file = io.BytesIO()
    torch.onnx.export(
        _OneSentence(network, mean, spread, bias).eval(), example, file, input_names=list(axes),
        output_names=["tags", "scores", "label_chains"], dynamic_axes=axes, opset_version=17, dynamo=False,
    )  # fmt: skip
    model = onnx.load_from_string(file.getvalue())
    model.doc_string = description
    for weights in model.graph.initializer:
        values, name = onnx.numpy_helper.to_array(weights), weights.name
        if values.dtype == "float32" and values.size > 2_000:
            weights.CopyFrom(onnx.numpy_helper.from_array(values.astype("float16"), f"{name}.half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
    return model.SerializeToString()
