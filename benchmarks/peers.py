"""The peers' side of the speed benchmark. It runs in an environment of its own.

python peers.py prepare MODEL_FOLDER
python peers.py semhash MODEL_FOLDER LIBRARY [DRAFT]
python peers.py minilm LIBRARY SAMPLE_SIZE

Each job prints the seconds of its own work, without its imports and the loading of its model.
"""

import random
import re
import sys
import time
from pathlib import Path

MINILM = "sentence-transformers/all-MiniLM-L6-v2"

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_STATIC_DIMENSIONS = 256  # As in semhash's default model.


def prepare(folder: str) -> None:
    """Makes a static model from MiniLM's table, of the size of the one that semhash downloads."""
    import numpy as np
    from model2vec import StaticModel
    from transformers import AutoModel, AutoTokenizer

    table = AutoModel.from_pretrained(MINILM).get_input_embeddings().weight.detach().numpy()
    table = table - table.mean(axis=0)
    axes = np.linalg.eigh(table.T @ table)[1][:, -_STATIC_DIMENSIONS:]
    tokenizer = AutoTokenizer.from_pretrained(MINILM).backend_tokenizer
    tokenizer.no_padding()
    StaticModel(table @ axes, tokenizer, normalize=True).save_pretrained(folder)


def semhash(folder: str, library: str, draft: str = "") -> None:
    from model2vec import StaticModel
    from semhash import SemHash

    model = StaticModel.from_pretrained(folder)
    start = time.perf_counter()
    index = SemHash.from_records(_sentences(sorted(Path(library).iterdir())), model=model)
    if draft:
        index.deduplicate(_sentences([Path(draft)]))
    print(time.perf_counter() - start)


def minilm(library: str, sample_size: str) -> None:
    """Embeds a random sample, and scales its time to the whole library."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(MINILM, device="cpu")
    sentences = _sentences(sorted(Path(library).iterdir()))
    sample = random.Random(0).sample(sentences, int(sample_size))
    model.encode(sample[:32])
    start = time.perf_counter()
    model.encode(sample, batch_size=64)
    print((time.perf_counter() - start) * len(sentences) / len(sample))


def _sentences(files: list[Path]) -> list[str]:
    texts = (file.read_text(encoding="utf-8") for file in files)
    return [sentence for text in texts for sentence in _SENTENCE_END.split(text) if sentence]


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
