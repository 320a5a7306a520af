import errno
import os
import tomllib
from pathlib import Path

import pytest

from dealer.config.settings import Settings, load_settings
from dealer.config.settings_file import TEMPLATE, create_settings, save_settings
from dealer.errors import DealerError


def keys(values):
    for key, value in values.items():
        yield from (f"{key}.{inner}" for inner in value) if isinstance(value, dict) else [key]


def test_the_commented_file_holds_every_setting_at_its_default(tmp_path):
    assert create_settings(tmp_path / "new")
    assert load_settings(tmp_path / "new") == Settings()
    assert set(keys(tomllib.loads(TEMPLATE))) == set(keys(Settings().model_dump()))


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parents[2] / "docs/settings.md").read_text(encoding="utf-8")
    assert [key for key in keys(Settings().model_dump()) if f"`{key}`" not in manual] == []


def test_saving_keeps_comments_and_other_values(tmp_path):
    path = tmp_path / "settings.toml"
    text = '# 居間の台\nnames = ["はるか"]\n\n[servo]\nforward_limit = 3  # 古い札\nreverse_seconds = 0.3\n'
    path.write_bytes(text.replace("\n", "\r\n").encode("cp932"))
    path.chmod(0o640)
    save_settings(tmp_path, {"servo": {"forward_limit": 1.1}, "camera": {"window": [0.1, 0.2, 0.8, 0.9]}})
    assert path.read_text(encoding="utf-8") == (
        text.replace("= 3 ", "= 1.1 ") + "\n[camera]\nwindow = [0.1, 0.2, 0.8, 0.9]\n"
    )
    assert path.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "text",
    ["servo.reverse_seconds = 0.3\n[pins]\nbeam = 4", "servo = {reverse_seconds = 0.3}\npins.beam = 4"],
)
def test_saving_into_other_ways_of_writing_toml(tmp_path, text):
    (tmp_path / "settings.toml").write_text(text)
    save_settings(tmp_path, {"servo": {"forward_limit": 1.1}, "camera": {"exposure_ms": 5.0}})
    saved = load_settings(tmp_path)
    assert (saved.servo.forward_limit, saved.servo.reverse_seconds) == (1.1, 0.3)
    assert (saved.pins.beam, saved.camera.exposure_ms) == (4, 5)


def test_saving_with_no_file_starts_from_the_commented_one(tmp_path):
    save_settings(tmp_path, {"servo": {"forward_limit": 1.1}})
    assert (tmp_path / "settings.toml").read_text(encoding="utf-8") == TEMPLATE.replace("= 1.5", "= 1.1")


def test_saving_follows_a_link(tmp_path):
    (tmp_path / "kept.toml").write_text("")
    (tmp_path / "settings.toml").symlink_to("kept.toml")
    save_settings(tmp_path, {"servo": {"forward_limit": 1.1}})
    assert "1.1" in (tmp_path / "kept.toml").read_text()


def test_a_value_out_of_range_is_never_written(tmp_path):
    with pytest.raises(DealerError, match="forward_limit"):
        save_settings(tmp_path, {"servo": {"forward_limit": 99}})
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "settings.toml").write_text("# ours\n")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DealerError, match=r"cannot write .*No space left"):
        save_settings(tmp_path, {"servo": {"forward_limit": 1.1}})
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("settings.toml", "# ours\n")]


def test_saving_a_key_at_the_top_of_a_file_that_has_sections(tmp_path):
    (tmp_path / "settings.toml").write_text("[pins]\nbeam = 4\n")
    save_settings(tmp_path, {"": {"pack": "ours"}})
    assert load_settings(tmp_path).pack == "ours"
