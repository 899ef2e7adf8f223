"""Runs a T5 model for `neural.Generator`: one line of JSON comes in, and one goes out."""

import json
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from ownwords.errors import OwnwordsError

_BEAMS = 6
_INSTRUCTION = "Sentence: {}\nRewrite the sentence in different words, keeping every detail:"
_PREFIX = "paraphrase: {}"
_ARCHITECTURE = frozenset(
    """vocab_size d_model d_kv d_ff num_layers num_decoder_layers num_heads feed_forward_proj
    relative_attention_num_buckets relative_attention_max_distance layer_norm_epsilon
    tie_word_embeddings scale_decoder_outputs""".split()  # noqa: SIM905
)


def main(folder: Path) -> None:
    os.environ["HF_HUB_OFFLINE"] = "1"
    # Libraries may print, and only replies may reach the parent.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for line in sys.stdin.buffer:
        try:
            reply: dict[str, object] = {"texts": generate(folder, *json.loads(line))}
        except Exception as error:  # The errors of transformers and torch share no base class.
            reply = {"error": str(error).strip().partition("\n")[0] or type(error).__name__}
        print(json.dumps(reply), file=replies, flush=True)


def generate(folder: Path, sentence: str, degree: float) -> list[str]:
    import torch

    tokenizer, model = _load(folder)
    # Flan models follow instructions. Those trained for paraphrase take a prefix.
    is_flan = "flan" in str(folder).lower()
    tokens = tokenizer.encode((_INSTRUCTION if is_flan else _PREFIX).format(sentence)).ids
    length = len(tokenizer.encode(sentence).ids)
    outputs = model.generate(
        torch.tensor([tokens]),
        num_beams=_BEAMS,
        num_return_sequences=_BEAMS,
        do_sample=False,
        max_new_tokens=length + 16,
        # Left alone, these models copy. A higher degree lets them copy shorter runs.
        encoder_no_repeat_ngram_size=max(3, round(length * (0.7 - 0.5 * degree))),
    )
    return [tokenizer.decode(row) for row in outputs.tolist()]


@cache
def _load(folder: Path) -> tuple[Any, Any]:
    """Names the classes and the attention, so that nothing in the folder can choose code to run."""
    if not any(folder.glob("model.safetensors*")):
        raise OwnwordsError("it has no model.safetensors. Other formats can hold code.")
    for file in ("config.json", "tokenizer.json"):
        if not (folder / file).is_file():
            raise OwnwordsError(f"it has no {file}.")
    written = json.loads((folder / "config.json").read_bytes())
    if written.get("model_type") != "t5":
        raise OwnwordsError("it is not a model of the T5 family.")

    from tokenizers import Tokenizer
    from transformers import GenerationConfig, T5Config, T5ForConditionalGeneration

    config = T5Config(**{key: value for key, value in written.items() if key in _ARCHITECTURE})
    model = T5ForConditionalGeneration.from_pretrained(
        folder,
        config=config,
        generation_config=GenerationConfig(  # type: ignore[no-untyped-call, unused-ignore]
            decoder_start_token_id=0, eos_token_id=1, pad_token_id=0
        ),
        attn_implementation="eager",
        use_safetensors=True,
        trust_remote_code=False,
    )
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer, model


if __name__ == "__main__":
    main(Path(sys.argv[1]))
