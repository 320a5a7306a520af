"""Geometric queries on the built parts. Importing this skips a test module where manifold3d is missing."""

import itertools
import math

import numpy as np
import pytest

pytest.importorskip("manifold3d")

from manifold3d import Manifold, OpType

from hardware import openscad, solids

# Cubic millimetres: faces that rest on each other overlap by the rounding of an STL's numbers.
TOUCHING = 0.05
LAYER = 0.2
# How far a printer can lay a line out over nothing: a small hole's roof, a letter, a screw's seat.
LEDGE = 1.8


class Model:
    def __init__(self, folder, options):
        self.folder = folder
        self.size = openscad.measures(options)
        self.parts = {stl.stem: solids.in_place(stl, self.size) for stl in folder.glob("*.stl")}
        self.frame = union(self.parts[name] for name in solids.SHOE if name not in ("weight", "felt_pads"))

    def card(self, nose=0.0, across=0.0, height=0.0):
        length, width, thickness = self.size.card
        return Manifold.cube([length, width, thickness]).translate(
            [nose - length, across - width / 2, height]
        )

    def resting_places(self):
        """The four extremes of (nose, across) that the hopper's slack allows a card."""
        slack = self.size.slack
        return itertools.product([0, -slack], [-slack / 2, slack / 2])

    def collisions(self, solid, names):
        return {name for name in names if overlap(solid, self.parts[name]) > TOUCHING}


def union(pieces):
    return Manifold.batch_boolean(list(pieces), OpType.Add)


def overlap(one, other):
    return (one ^ other).volume()


def swept(solid, by):
    """All that a convex solid passes through on a straight move."""
    return Manifold.batch_hull([solid, solid.translate(by)])


def rod(start, direction, diameter, length):
    """A cylinder along one of the axes."""
    turn = {(0, 0, 1): (0, 0, 0), (0, 0, -1): (180, 0, 0), (-1, 0, 0): (0, -90, 0), (0, -1, 0): (90, 0, 0)}
    cylinder = Manifold.cylinder(length, diameter / 2, diameter / 2, 16)
    return cylinder.rotate(turn[tuple(direction)]).translate(list(start))


def blocked(solid, start, end):
    # A short ray is much quicker to cast, and most rays end near their start.
    start, end = np.asarray(start, float), np.asarray(end, float)
    return any(solid.ray_cast(start.tolist(), stop.tolist()) for stop in (start + (end - start) / 40, end))


def grid(low, high, count, z):
    xs, ys = np.linspace(low, high, count).T
    return [np.array([x, y, z]) for x in xs for y in ys]


def eyes_round(x, table):
    """Eyes all round, from a chin on the table to a person standing, and their images in a polished table."""
    return [
        (x + reach * math.cos(angle), reach * math.sin(angle), table + side * height)
        for reach in (150, 600)
        for angle in map(math.radians, range(0, 360, 20))
        for height in (20, 60, 150, 400)
        for side in (1, -1)
    ]


def heights_needing_support(solid):
    """Layers that reach out further than 45 degrees and one small ledge from those below them."""
    heights = np.arange(LAYER / 2 + 0.003, solid.bounding_box()[5], LAYER)
    layers = [solid.slice(height) for height in heights]
    return sorted(
        {
            round(float(heights[at]), 1)
            for down in (1, 8, 25)
            for at in range(down, len(layers))
            if (layers[at] - layers[at - down]).area() > 0.01
            and (layers[at] - layers[at - down].offset(down * LAYER + LEDGE)).area() > 0.01
        }
    )
