import os

import pytest
from hypothesis import settings

from mazeviz.model.jobs import Jobs

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_folders(tmp_path, monkeypatch):
    """No test may touch the real working, state or config folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setattr("mazeviz.files.preferences.user_config_path", lambda *_, **__: tmp_path / "config" / "mazeviz")
    monkeypatch.setattr("mazeviz.files.autosave.user_state_path", lambda *_, **__: tmp_path / "state" / "mazeviz")


@pytest.fixture(autouse=True)
def no_late_writes(scratch_folders, monkeypatch):
    """An autosave that outlived its test would land in the next test's folder."""
    started, call = [], Jobs.call

    def call_and_note(jobs, *arguments):
        started.append(job := call(jobs, *arguments))
        return job

    monkeypatch.setattr(Jobs, "call", call_and_note)
    yield
    for job in started:
        job.wait(5)


def pytest_assertrepr_compare(op, left, right):
    are_pictures = op == "==" and hasattr(left, "differing_box")
    return [f"{left} differs from {right} within {left.differing_box(right)}"] if are_pictures else None
