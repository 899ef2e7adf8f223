"""ONNX sessions, word vectors, and the folders that models live in."""
