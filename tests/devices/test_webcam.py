import cv2
import numpy as np
import pytest

from dealer.devices.camera import CameraError
from dealer.devices.webcam import VideoEnded, open_webcam
from tests.devices.stand_ins import Scene, V4l2Capture


@pytest.fixture
def clip(tmp_path):
    path = tmp_path / "札 1.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for brightness in (0, 100, 200):
        writer.write(np.full((48, 64, 3), brightness, np.uint8))
    writer.release()
    return path


def test_a_video_plays_at_its_own_pace_and_says_when_it_ends(clip, clock):
    webcam = open_webcam(clip, clock)
    seen = [(*webcam.next(), clock.now()) for _ in range(3)]
    assert [round(frame.mean(), -1) for frame, _, _ in seen] == [0, 100, 200]
    assert [seconds for _, seconds, _ in seen] == pytest.approx([0, 0.1, 0.2])
    assert [now for _, _, now in seen] == pytest.approx([0, 0.1, 0.2])
    with pytest.raises(VideoEnded, match="has ended"):
        webcam.next()


def test_a_slow_reader_misses_no_frame_of_a_video(clip, clock):
    webcam = open_webcam(clip, clock)
    webcam.next()
    clock.spend(5)
    assert (webcam.next()[1], clock.now()) == pytest.approx((0.1, 5))


def test_a_bad_video_is_named_and_opencv_keeps_quiet(tmp_path, clock, capfd):
    with pytest.raises(CameraError, match=r"no\.mp4 is missing"):
        open_webcam(tmp_path / "no.mp4", clock)
    (tmp_path / "bad.mp4").write_bytes(b"not a video" * 99)
    with pytest.raises(CameraError, match=r"bad\.mp4 is not a video"):
        open_webcam(tmp_path / "bad.mp4", clock)
    assert "WARN" not in capfd.readouterr().err


def test_a_webcam_keeps_its_automatic_exposure(clock):
    capture = V4l2Capture(Scene(clock))
    frame, seconds = open_webcam(0, clock, lambda number: capture).next()
    assert (frame.shape, seconds) == ((48, 64, 3), clock.now())
    assert cv2.CAP_PROP_AUTO_EXPOSURE not in capture.properties


def test_a_webcam_can_be_unplugged_and_plugged_in_again(clock):
    scene = Scene(clock)
    webcam = open_webcam(3, clock, lambda number: V4l2Capture(scene))
    scene.plugged_in = False
    for cause in ("camera 3 has stopped", "camera 3 is missing"):
        with pytest.raises(CameraError, match=cause):
            webcam.next()
    scene.plugged_in = True
    assert webcam.next()[0].any()
