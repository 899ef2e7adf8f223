import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_caches(tmp_path_factory, monkeypatch):
    """Keeps every test, and the commands it starts, away from the user's index and models."""
    folder = tmp_path_factory.mktemp("caches")
    monkeypatch.setenv("OWNWORDS_CACHE", str(folder / "index"))
    monkeypatch.setenv("OWNWORDS_MODELS", str(folder / "models"))
