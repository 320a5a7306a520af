"""A folder that looks like a Pi's disk, and commands that only write down how they were called."""

import shlex
import subprocess

from tests.hardware.tools import HARDWARE, require

# The installer finds nothing else on its PATH, so it cannot reach this machine's own apt or systemd.
HARMLESS = ["cat", "cut", "dirname", "install", "ln", "mkdir", "rm", "sed", "tr"]
SILENT = ["apt-get", "raspi-config", "systemctl", "udevadm", "usermod", "pip-python"]
NUMPY = {"bookworm": "1.24.2", "trixie": "2.2.4"}
SETTINGS = "home/aki/.local/share/dealer/settings.toml"


class StandInPi:
    def __init__(self, folder, release="bookworm", desktop=False, model="Raspberry Pi 5 Model B Rev 1.0"):
        self.root, self.bin, self.log = folder / "the root", folder / "bin", folder / "calls"
        self.bin.mkdir()
        self.log.touch()
        self.write("etc/os-release", f'NAME="Debian GNU/Linux"\nVERSION_CODENAME={release}\n')
        self.write("proc/device-tree/model", f"{model}\0")
        if desktop:
            self.write("usr/sbin/lightdm", "").chmod(0o755)
        for name in HARMLESS:
            (self.bin / name).symlink_to(require(name))
        for name in SILENT:
            self.command(name)
        self.command("id", 'case "$2" in "") echo 0;; aki) echo 1000;; *) exit 1;; esac')
        self.command("dpkg", "echo arm64")
        self.command("getent", "echo aki:x:1000:1000::/home/aki:/bin/bash")
        self.command("runuser", f'install -D /dev/null "$DEALER_INSTALL_ROOT/{SETTINGS}"')
        make_venv = 'install -D "$PATH/pip-python" "$4/bin/python"'
        self.command("python3", f'if [ "$2" = venv ]; then {make_venv}; else echo {NUMPY.get(release)}; fi')

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def command(self, name, then=""):
        script = self.bin / name
        script.write_text(f'#!/bin/sh\necho "{name} $*" >> {shlex.quote(str(self.log))}\n{then}\n')
        script.chmod(0o755)

    def run(self, script, *arguments, **environment):
        self.log.write_text("")
        environment = {"PATH": str(self.bin), "DEALER_INSTALL_ROOT": str(self.root), **environment}
        command = [require("bash"), HARDWARE / "pi" / script, *arguments]
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=60, check=False
        )

    def install(self, *arguments, sudo_user="aki"):
        return self.run("install.sh", *arguments, SUDO_USER=sudo_user)

    def calls(self, name):
        return [line for line in self.log.read_text().splitlines() if line.startswith(f"{name} ")]

    def files(self):
        return {
            str(path.relative_to(self.root)): path.readlink() if path.is_symlink() else path.read_text()
            for path in self.root.rglob("*")
            if not path.is_dir()
        }
