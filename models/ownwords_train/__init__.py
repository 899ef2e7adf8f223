"""Trains, evaluates and exports every model. Needs the `train` extra."""

import ownwords  # noqa: F401  (Turns off telemetry before any library loads.)
