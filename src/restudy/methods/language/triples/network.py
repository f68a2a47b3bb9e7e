"""GraphRel's network: a recurrent layer, a graph convolution, and two phases of prediction."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, one_hot

from restudy.methods.language.triples.sentences import END, SINGLE

PADDING, UNKNOWN = 0, 1
SHAPES, ENDINGS = 8, 512
WIDTH, BASES = 128, 8
WORD_DROPOUT, NONE_WEIGHT, SECOND_PHASE_WEIGHT = 0.05, 0.3, 3


class Reading(NamedTuple):
    """One phase's scores: of tags (sentence, word, tag) and relations (sentence, node, node, relation)."""

    tags: Tensor
    relations: Tensor


class _Heads(nn.Module):
    def __init__(self, relations: int) -> None:
        super().__init__()
        self.tags, self.ends = nn.Linear(WIDTH, 5), nn.Linear(WIDTH, 2 * WIDTH)
        self.relations = nn.Linear(WIDTH, relations + 1)

    def pairs(self, nodes: Tensor) -> Tensor:
        subjects, objects = self.ends(nodes).chunk(2, dim=-1)
        return self.relations((subjects[:, :, None] + objects[:, None]).relu_())


class RelationGraphs(nn.Module):
    """A convolution on each relation's weighted graph, both ways, summed over the relations.

    Each relation's matrix is a mix of a few shared ones, so the graphs can be mixed first.
    """

    def __init__(self, relations: int) -> None:
        super().__init__()
        self.mix = nn.Parameter(torch.randn(relations, BASES) / BASES**0.5)
        self.bases = nn.Linear(2 * BASES * WIDTH, WIDTH)

    def forward(self, nodes: Tensor, chances: Tensor) -> Tensor:
        graphs = chances @ self.mix
        both = torch.cat([graphs, graphs.transpose(1, 2)], dim=-1)
        return self.bases(torch.einsum("sijb,sjw->sibw", both, nodes).flatten(2)).relu()


class Network(nn.Module):
    """Called as a module it returns each sentence's loss, and :meth:`read` gives its predictions."""

    def __init__(self, words: int, relations: int, nodes: int, variant: str) -> None:
        super().__init__()
        self.nodes = nodes
        self.embeddings = nn.Embedding(words + SHAPES + ENDINGS, WIDTH // 2)
        nn.init.normal_(self.embeddings.weight, std=0.2)
        self.recurrent = nn.ModuleList(nn.LSTM(WIDTH // 2, WIDTH // 2, batch_first=True) for _ in range(2))
        self.neighbours = None if variant == "sequence" else nn.Linear(2 * WIDTH, WIDTH)
        self.first = _Heads(relations)
        self.graphs = RelationGraphs(relations) if variant == "full" else None
        self.second = _Heads(relations) if variant == "full" else None

    def _encode(self, words: Tensor, heads: Tensor, real: Tensor) -> Tensor:
        if self.training:
            # Hiding words teaches it to read names that it has never seen.
            hidden = torch.rand(real.shape, device=real.device) < WORD_DROPOUT
            words = torch.cat(
                [words[..., :1].masked_fill(hidden[..., None], UNKNOWN), words[..., 1:]], dim=-1
            )
        vectors = self.embeddings(words).sum(dim=2)
        at = torch.arange(real.shape[1], device=real.device)
        mirror = (real.sum(dim=1, keepdim=True) - 1 - at).clamp(min=0)
        backward = _pick(self.recurrent[1](_pick(vectors, mirror))[0], mirror)
        states = torch.cat([self.recurrent[0](vectors)[0], backward], dim=-1)
        if self.neighbours is None:
            return states
        near = (at[None] > at[:, None]) & (at[None] <= at[:, None] + 2)
        links = torch.where(heads.any(dim=1)[:, None, None], heads[..., None] == at + 1, near)
        links = (links & real[:, None] & real[..., None]).float()
        return states + self.neighbours(torch.cat([links @ states, links.mT @ states], dim=-1)).relu()

    def read(
        self, words: Tensor, heads: Tensor, ends: Tensor | None = None
    ) -> tuple[list[Reading], Tensor, Tensor]:
        """Return each phase's scores, the words chosen as nodes, and which pairs of nodes are no padding.

        The nodes are the words likeliest to end an entity. In training, the true ``ends`` are among them.
        """
        real = words[..., 0] != PADDING
        states = self._encode(words, heads, real)
        tags = self.first.tags(states)
        likely = tags.detach().softmax(dim=-1)[..., [END, SINGLE]].sum(dim=-1) + (0 if ends is None else ends)
        chosen = likely.masked_fill(~real, -1).topk(min(self.nodes, real.shape[1])).indices
        nodes, present = _pick(states, chosen), real.gather(1, chosen)
        paired = present[:, None] & present[..., None]
        readings = [Reading(tags, self.first.pairs(nodes))]
        if self.graphs is not None and self.second is not None:
            news = self.graphs(nodes, readings[0].relations.softmax(dim=-1)[..., 1:] * paired[..., None])
            states = states + one_hot(chosen, real.shape[1]).float().mT @ news
            readings.append(Reading(self.second.tags(states), self.second.pairs(nodes + news)))
        return readings, chosen, paired

    def forward(self, words: Tensor, heads: Tensor, tags: Tensor, links: Tensor) -> Tensor:
        length = int((words[..., 0] != PADDING).sum(dim=1).max())
        words, heads, tags = words[:, :length], heads[:, :length], tags[:, :length]
        readings, chosen, paired = self.read(words, heads, tags >= END)
        subjects, objects = ((links[..., side, None] == chosen[:, None]).float() for side in (0, 1))
        wanted = ((subjects * links[..., 2:]).mT @ objects).long()
        weights = torch.where(wanted > 0, 1, NONE_WEIGHT) * paired
        total = torch.zeros(len(words), device=words.device)
        for weight, reading in zip((1, SECOND_PHASE_WEIGHT), readings, strict=False):
            of_tags = cross_entropy(reading.tags.mT, tags, reduction="none") * (words[..., 0] != PADDING)
            of_pairs = cross_entropy(reading.relations.flatten(0, 2), wanted.flatten(), reduction="none")
            total = total + weight * (
                of_tags.sum(dim=1) + (of_pairs.view_as(wanted) * weights).sum(dim=(1, 2))
            )
        return total


def _pick(vectors: Tensor, places: Tensor) -> Tensor:
    return vectors.gather(1, places[..., None].expand(-1, -1, vectors.shape[-1]))
