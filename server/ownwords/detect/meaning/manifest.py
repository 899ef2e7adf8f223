"""The description of a trained vote, in its folder. docs/training.md gives the format."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from ownwords.errors import OwnwordsError, UnreadableError
from ownwords.text.decoding import read_text

MANIFEST_FILE = "model.json"
VOTE_FILE = "vote.onnx"
REPORT_FILE = "report.html"
MEMBERS_FOLDER = "members"

_FORMAT = "ownwords-vote"
_VERSION = 1


@dataclass(frozen=True)
class Manifest:
    languages: list[str]
    features: list[str]
    """In the order of the model's input."""
    weights: dict[str, float]
    """Of the members that vote, in the order of the model's output."""

    def save(self, folder: Path) -> None:
        content = {"format": _FORMAT, "version": _VERSION, **asdict(self)}
        (folder / MANIFEST_FILE).write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        file = folder / MANIFEST_FILE
        try:
            content = json.loads(read_text(file))
            if content["format"] != _FORMAT:
                raise ValueError(f"its format is not {_FORMAT}")
            if content["version"] > _VERSION:
                raise OwnwordsError(
                    f"{folder} was trained by a newer release (format {content['version']}). "
                    "Upgrade ownwords to use it."
                )
            return cls(
                [str(language) for language in content["languages"]],
                [str(feature) for feature in content["features"]],
                {name: float(weight) for name, weight in dict(content["weights"]).items()},
            )
        except (UnreadableError, KeyError, TypeError, ValueError, RecursionError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise OwnwordsError(
                f"{folder} is not a model folder from `ownwords-train pairs`. "
                f"Could not read its {MANIFEST_FILE}: {cause}."
            ) from error
