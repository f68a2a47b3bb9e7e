"""Pretrained models by name, as rivals of the papers' methods. They need the extra ``pretrained``."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.toolkit.progress import progress


@lru_cache(maxsize=2)
def load_pretrained(name: str, task: str = "AutoModel") -> tuple[Any, Any]:
    """Return the tokenizer and model of this name on the Hugging Face hub, or in this folder.

    ``task`` names a class of ``transformers``. Only safetensors weights are read, and no code of the model's.
    """
    try:
        import transformers
    except ImportError:
        raise InputError("A pretrained model needs the extra: pip install 'restudy[pretrained]'.") from None
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = getattr(transformers, task).from_pretrained(
            name, trust_remote_code=False, use_safetensors=True
        )
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"The model {name!r} could not be loaded. Check its name. ({cause})") from None
    return tokenizer, model.eval()


def embed(texts: Iterable[str], name: str, *, max_tokens: int = 128) -> NDArray[np.float32]:
    """Turn the start of each text into a vector of length one: the mean of a sentence encoder's outputs."""
    import torch

    tokenizer, model = load_pretrained(name)
    starts = [text[: 20 * max_tokens] for text in texts]
    vectors = np.zeros((len(starts), model.config.hidden_size), np.float32)
    order = np.argsort([len(text) for text in starts], kind="stable")  # little padding among like lengths
    batches = [order[at : at + 32] for at in range(0, len(order), 32)]
    for rows in progress(batches, total=len(batches), label="Encoding", unit="batch"):
        batch = tokenizer(
            [starts[row] for row in rows],
            padding=True,
            truncation=True,
            max_length=max_tokens,
            return_tensors="pt",
        )
        with torch.inference_mode():
            sums = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(dim=1)
        vectors[rows] = torch.nn.functional.normalize(sums.float()).numpy()
    return vectors
