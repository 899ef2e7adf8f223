"""Marks sentences copied or reworded from a writer's sources without credit."""

import os

# Libraries read these once, when they load, so they are set before any of them is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
