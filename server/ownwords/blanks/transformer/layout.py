"""The files of a masked language model, before and after conversion."""

CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
CHECKPOINT = "model.safetensors"
ORIGINAL_FILES = (CONFIG, TOKENIZER, CHECKPOINT)

CONVERSION_VERSION = 1
"""Part of a converted folder's name, so that a change of layout converts afresh."""
GRAPH = "model.onnx"
EMBEDDINGS = "embeddings.npy"
"""Each token's rotated vector in 8 bits. It is mapped, so that unused rows take no memory."""
TABLES = "tables.npz"
"""The `scales` of the embeddings, the token of each of the `outputs`, the `mask` and `limit`."""
