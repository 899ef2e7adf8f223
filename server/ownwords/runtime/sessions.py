"""The one way that an ONNX model is loaded."""

from pathlib import Path

import onnxruntime

from ownwords.errors import OwnwordsError

onnxruntime.disable_telemetry_events()


def open_session(model: Path | bytes, threads: int = 1) -> onnxruntime.InferenceSession:
    """Loads a model to run on the processor. With `threads=0` it may use every core."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # Spinning threads would use the processor while the writer is idle.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no base class.
        name = model if isinstance(model, Path) else "The model"
        raise OwnwordsError(f"{name} is not a usable ONNX model: {error}") from error
