import logging
from pathlib import Path

import pytest

from dealer.cli import log
from dealer.cli.log import logging_to
from dealer.config.settings import Settings
from dealer.devices.errors import DeviceError
from dealer.errors import DealerError

feeder = logging.getLogger("dealer.shoe.feeder")


def written(folder):
    return (folder / "dealer.log").read_text("utf-8")


def test_it_opens_with_versions_and_settings_but_no_names(data):
    with logging_to(data, "play", Settings(names=("Haruka",), rules="Haruka's.toml", pack="Haruka")):
        feeder.info("stroke in %s", Path.home() / "x")
        logging.getLogger("uvicorn").error("GET /phone?token=secret")
    feeder.info("afterwards")
    text = written(data)
    assert all(words in text for words in ('"gpiozero": "2.', '"forward_limit": 1.5', "stroke in ~"))
    assert not any(words in text for words in ("Haruka", "secret", "afterwards"))


def test_it_is_bounded_and_each_file_says_what_it_is_about(data, monkeypatch):
    monkeypatch.setattr(log, "LARGEST_LOG", 5000)
    with logging_to(data, "play", Settings()):
        for _ in range(1000):
            feeder.info("stroke: 0.446 s")
    assert [file.stat().st_size <= 5000 for file in data.iterdir()] == [True] * 3
    assert written(data).startswith("versions: ")


@pytest.mark.parametrize("kind", [ValueError, DealerError])
def test_a_crash_is_logged_without_its_message(data, kind):
    error = kind("7S is dealt twice")
    with pytest.raises(kind), logging_to(data, "play", None):
        raise error
    assert (kind.__name__ in written(data), "7S is" in written(data)) == (True, False)


def test_a_devices_error_is_logged_whole(data):
    with pytest.raises(DeviceError), logging_to(data, "play", None):
        raise DeviceError("camera.missing", number=2)
    assert "failed: camera 2 is missing" in written(data)


def test_a_log_that_cannot_be_written_stops_nothing(data, capsys):
    (data / "dealer.log").mkdir(parents=True)
    with logging_to(data, "play", None):
        feeder.warning("jam")
    assert capsys.readouterr() == ("", "")
