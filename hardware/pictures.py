"""Redraws the guide's pictures, the wiring diagrams and the mat:  python -m hardware.pictures"""

import sys
from pathlib import Path

from PIL import Image, ImageChops

from hardware import mat, openscad, section
from hardware.openscad import run

HERE = Path(__file__).parent
PICTURES = HERE / "pictures"

SCENES = ["shoe", "feeder", "base", "servo", "deck", "panel"]


def render(scene: str, png: Path) -> None:
    view = ["--imgsize=2400,1800", "--projection=o", "--colorscheme=Nature"]
    model = [*openscad.define_flags({"scene": scene}), openscad.CAD / "scenes.scad"]
    run(["xvfb-run", "-a", "openscad", "-o", png, *view, *model], "xvfb")
    picture = Image.open(png).convert("RGB")
    background = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    left, top, right, bottom = ImageChops.difference(picture, background).getbbox()
    margin = 30
    background.paste(picture.crop((left, top, right, bottom)), (margin, margin))
    cropped = background.crop((0, 0, right - left + 2 * margin, bottom - top + 2 * margin))
    cropped.reduce(2).quantize(96, Image.Quantize.FASTOCTREE).save(png, optimize=True)


def draw_wiring() -> None:
    for harness in sorted((HERE / "wiring").glob("*.yml")):
        run([Path(sys.executable).with_name("wireviz"), "--format", "s", harness], "graphviz")


def main() -> None:
    for scene in SCENES:
        render(scene, PICTURES / f"{scene}.png")
    (PICTURES / "section.svg").write_text(section.drawing(), encoding="utf-8")
    draw_wiring()
    mat.write()


if __name__ == "__main__":
    main()
