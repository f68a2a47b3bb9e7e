"""GraphRel's second phase, beside the plain way: one graph convolution for each relation."""

from collections.abc import Iterator
from functools import partial

import torch

from benchmarks.timing import Comparison, compare
from restudy.methods.language.triples.network import BASES, WIDTH, RelationGraphs


def one_by_one(matrices, bias, nodes, chances):
    total = bias
    for graph, (out, back) in zip(chances.permute(3, 0, 1, 2).contiguous(), matrices, strict=True):
        total = total + graph @ nodes @ out + graph.mT @ nodes @ back
    return total.relu()


def comparisons() -> Iterator[Comparison]:
    torch.manual_seed(0)
    for relations in (24, 211):
        graphs = RelationGraphs(relations).requires_grad_(False)
        nodes, chances = torch.randn(64, 10, WIDTH), torch.randn(64, 10, 10, relations).softmax(dim=-1)
        bases = graphs.bases.weight.view(WIDTH, 2, BASES, WIDTH)
        matrices = torch.einsum("rb,owbi->rwio", graphs.mix, bases).contiguous()
        ours = partial(graphs, nodes, chances)
        theirs = partial(one_by_one, matrices, graphs.bases.bias, nodes, chances)
        assert torch.allclose(ours(), theirs(), atol=1e-4)
        size = f"64 sentences, {relations} relations"
        yield compare(
            "Convolve the relation graphs", size, "torch, a relation at a time", ours=ours, theirs=theirs
        )
