"""A drawing of the shoe cut along its length, sliced from the real models."""

from pathlib import Path
from tempfile import TemporaryDirectory

from manifold3d import Manifold

from hardware import openscad, solids

# The cut passes through a tyre, and just inside the window.
CUT_Y = 3.6
COLOURS = {
    "base": "#66788c",
    "deck": "#8fa3b8",
    "gate": "#e8a33d",
    "roller": "#e8a33d",
    "tyres": "#c0392b",
    "steel_key": "#222222",
    "camera": "#2e9e5b",
    "beam_arm": "#7fb685",
    "slide_left": "#7fb685",
    "weight": "#b79ac8",
    "felt_pads": "#222222",
}


def outline(solid: Manifold, y: float, colour: str) -> str:
    loops = solid.rotate([90, 0, 0]).slice(y).simplify(0.02).to_polygons()
    path = "".join("M" + "L".join(f"{x:.2f} {down:.2f}" for x, down in loop) + "Z" for loop in loops)
    return f'<path d="{path}" fill="{colour}" fill-rule="evenodd"/>'


def caption(words: str, x: float, z: float, to_x: float, to_z: float) -> str:
    line = f'<path d="M{x:g} {-z:g}L{to_x:g} {-to_z:g}" stroke="black" stroke-width="0.2"/>'
    baseline = -to_z + (-1.2 if to_z > z else 4)
    return f'{line}<text x="{to_x:g}" y="{baseline:g}">{words}</text>'


def drawing() -> str:
    size = openscad.measures({})
    length, _, thickness = size.card
    pack = 40 * thickness
    cuts = {"camera": size.lens[1], "beam_arm": size.beam[1], "slide_left": size.beam[1]}
    lens_x, _, lens_z = size.lens
    view = f"M{lens_x} {-lens_z}L{size.window_from[0]} 0H{size.window_to[0]}Z"
    shapes = [f'<path d="{view}" fill="#fff3b0"/>']
    with TemporaryDirectory() as folder:
        for part, colour in COLOURS.items():
            stl = Path(folder) / f"{part}.stl"
            openscad.export(part, stl, {})
            lift = pack if part in ("weight", "felt_pads") else 0
            shapes.append(
                outline(solids.in_place(stl, size).translate([0, 0, lift]), cuts.get(part, CUT_Y), colour)
            )
    beam = size.beam[0]
    shapes += [
        f'<path d="M{-length} {-pack}h{length}V{-thickness}H{-length}Z" fill="#eee4d2"/>',
        f'<path d="M{beam + 3 - length:g} -0.2h{length}" stroke="#d0021b" stroke-width="0.5"/>',
        f'<path d="M{beam} 4V-8" stroke="#d0021b" stroke-width="0.4" stroke-dasharray="1 0.6"/>',
        caption("weight, with coins", -18, 24, -30, 44),
        caption("pack, face down", -80, 6, -80, 44),
        caption("gate", 2, 28, 8, 44),
        caption("steel key", 4, 2, 22, 28),
        caption("waiting card", 40, 0.3, 44, 16),
        caption("beam", beam, 6, beam, 22),
        caption("slide", 150, -17, 175, 0),
        caption("roller", size.roller[0] + 8, size.roller[2] - 8, 2, -36),
        caption("window", lens_x + 8, -2, lens_x, -16),
        caption("camera", lens_x + 4, lens_z - 3, lens_x + 14, lens_z + 8),
    ]
    head = '<svg xmlns="http://www.w3.org/2000/svg" width="1068" viewBox="-106 -52 356 130"'
    style = 'font-family="sans-serif" font-size="4.6" text-anchor="middle">'
    paper = '<rect x="-106" y="-52" width="356" height="130" fill="white"/>'
    return "\n".join([f"{head} {style}", paper, *shapes, "</svg>\n"])
