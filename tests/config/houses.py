"""House rules that several tests play."""

import tomllib
from pathlib import Path

GRANDMAS = tomllib.loads(Path(__file__).with_name("grandmas.toml").read_text("utf-8"))
