"""The installed kiosk, started as its unit starts it: real cage, Chromium and voices, with no screen."""

import http.server
import json
import os
import queue
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest

from tests.hardware.stand_in_pi import StandInPi
from tests.hardware.tools import require

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the kiosk is for Linux")

NOBODY = 65534
PAGE = """<!doctype html><meta charset="utf-8"><script type="module">
const pause = () => new Promise((done) => setTimeout(done, 100));
const sound = new AudioContext();
const ready = () => speechSynthesis.getVoices().length && sound.state === "running";
for (let tries = 0; tries < 300 && !ready(); tries++) await pause();
const voices = speechSynthesis.getVoices().filter((voice) => voice.localService);
for (const [lang, line] of [["ja", "親の勝ち"], ["en", "O'Neil wins $HOME"]]) {
  const voice = voices.find((one) => one.lang.startsWith(lang));
  await new Promise((onend) => speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(line), { voice, lang, onend, onerror: onend })));
}
const report = { size: [innerWidth, innerHeight], screen: [screen.width, screen.height], sound: sound.state };
fetch("/", { method: "POST", body: JSON.stringify({ ...report, voices: voices.map((one) => one.lang) }) });
</script>"""


@pytest.fixture
def page():
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(PAGE.encode())

        def do_POST(self):
            server.reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.reports = queue.Queue()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def folder():
    """cage will not run as root, and no other account may enter pytest's folders."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        Path(name).chmod(0o755)
        yield Path(name)


def test_it_fills_the_screen_sounds_and_speaks_with_no_keyboard_or_mouse(folder, page):
    for program in ("cage", "Xwayland", "curl", "speech-dispatcher", "espeak-ng", "open_jtalk"):
        require(program)
    if not Path("/usr/share/hts-voice/nitech-jp-atr503-m001").is_dir():
        pytest.skip("hts-voice-nitech-jp-atr503-m001 is not installed")
    pi = StandInPi(folder)
    assert pi.install().returncode == 0
    unit = pi.files()["etc/systemd/system/dealer-kiosk.service"]
    *cage, script = shlex.split(re.search("^ExecStart=(.*)", unit, re.M)[1])
    home = folder / "home"
    home.mkdir(0o700)
    user = NOBODY if os.geteuid() == 0 else None
    os.chown(home, user or -1, -1)
    for name, line in {
        "chromium": f'exec {require("chromium")} --no-sandbox --disable-gpu "$@"',  # as containers need
        "espeak-ng": f'tee "$HOME/english.txt" | {require("espeak-ng")} "$@"',
        "paplay": 'cat > "$(mktemp "$HOME/XXXX.wav")"',
    }.items():
        (home / name).write_text(f"#!/bin/sh\n{line}\n")
        (home / name).chmod(0o755)
    (home / ".libao").write_text("default_driver=null\n")
    environment = dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.M)) | {
        "PATH": f"{home}:/usr/bin:/bin",
        "HOME": str(home),
        "XDG_RUNTIME_DIR": str(home),
        "DEALER_INSTALL_ROOT": str(pi.root),
        "WLR_BACKENDS": "headless",
        "WLR_RENDERER": "pixman",
    }
    command = [*cage, f"{pi.root}{script}", f"http://127.0.0.1:{page.server_port}/"]
    with subprocess.Popen(
        command, env=environment, cwd=home, user=user, group=user, start_new_session=True
    ) as kiosk:
        try:
            report = page.reports.get(timeout=120)
        finally:
            os.killpg(kiosk.pid, signal.SIGKILL)
    assert report["size"] == report["screen"]
    assert (report["sound"], sorted(report["voices"])) == ("running", ["en", "ja"])
    assert (home / "english.txt").read_text().strip() == "O'Neil wins $HOME"
    spoken = [wave.read_bytes() for wave in home.glob("*.wav")]
    assert [(wave[:4], len(wave) > 30_000) for wave in spoken] == [(b"RIFF", True)] * 2
