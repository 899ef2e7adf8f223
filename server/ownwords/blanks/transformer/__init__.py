"""Masked language models: converted from safetensors, and run without torch."""
