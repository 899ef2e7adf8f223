"""Tiny masked language models with random weights, saved as Hugging Face saves them."""

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import AutoConfig, AutoModelForMaskedLM

from tests.support import FERRY, FERRY_REWORDED, FERRY_TAMIL


def save_tiny_model(folder, model_type):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=400,
        special_tokens=["<s>", "<pad>", "</s>", "<mask>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator([FERRY, FERRY_REWORDED, FERRY_TAMIL], trainer)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    special = {"bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
    if model_type == "modernbert":
        special |= {"cls_token_id": 0, "sep_token_id": 2, "local_attention": 8}
    config = AutoConfig.for_model(
        model_type,
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=64,
        intermediate_size=96,
        num_hidden_layers=3,
        num_attention_heads=4,
        max_position_embeddings=130,
        **special,
    )
    torch.manual_seed(0)
    model = AutoModelForMaskedLM.from_config(config).eval()
    # The usual initial weights are so small that a wrong layer would hardly show.
    for name, parameter in model.named_parameters():
        is_gain = "norm" in name.lower() and name.endswith("weight")
        parameter.data.normal_(float(is_gain), 0.1)
    model.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return model, tokenizer


def reference_score(model, tokenizer, left, word, right):
    """The sum of the word's log-probabilities from left to right, by `transformers`."""
    encoding = tokenizer.encode(left + word + right)
    start, end = len(left), len(left + word)
    places = [i for i, (a, b) in enumerate(encoding.offsets) if a < end and b > start]
    mask = tokenizer.token_to_id("<mask>") or tokenizer.token_to_id("[MASK]")
    total = 0.0
    for index, place in enumerate(places):
        ids = torch.tensor([encoding.ids])
        ids[0, places[index:]] = mask
        with torch.no_grad():
            total += model(ids).logits[0, place].log_softmax(-1)[encoding.ids[place]].item()
    return total
