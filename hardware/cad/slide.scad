// The slide from the tray to the mat. A fingertip draws the card down an open slot, while covers over its long
// edges bend it along the floor: a stiff card tipping over an open crest would lift its tail and show its face.
// It is two halves that print on their sides, so that the floor has no steps.

slide_toe = 0.8;    // the floor's thickness where it ends on the mat
slide_drop = slide_start[1] - mat_z - slide_toe;
slide_run = max(150, 1.2 * slide_drop);
slide_radius = (slide_run * slide_run + slide_drop * slide_drop) / (4 * slide_drop);
slide_steepest = 2 * atan(slide_drop / slide_run);

// Points of the floor, each as x, z and the slope in degrees.
slide_path = let (
    steps = 16,
    crest = slide_start + [slide_level, 0],
    toe = crest + [slide_run, -slide_drop],
    arc = [for (i = [0:steps]) let (a = slide_steepest * i / steps) [slide_radius * [sin(a), cos(a) - 1], a]]
) concat(
    [concat(slide_start, 0)],
    [for (point = arc) concat(crest + point[0], point[1])],
    [for (i = [steps - 1:-1:0]) concat(toe - arc[i][0], arc[i][1])]
);

// The line at `height` above the floor, whose first point is raised by `mouth`.
function slide_line(height, mouth) = [for (i = [0:len(slide_path) - 1]) let (point = slide_path[i])
    [point[0], point[1]] + (height + (i == 0 ? mouth : 0)) * [sin(point[2]), cos(point[2])]];

// The side view between two such lines.
module slide_band(low, high, flare = [0, 0]) intersection() {
    top = slide_line(high, flare[1]);
    polygon(concat(slide_line(low, flare[0]), [for (i = [len(top) - 1:-1:0]) top[i]]));
    rectangle([0, mat_z], [1000, 100]);
}

// It hangs in a notch of the base's front wall, which the deck closes.
module slide_hook() {
    x = slide_start[0];
    inside = front - wall - 0.3;
    rectangle([x, slide_notch_z], [x + 2, slide_start[1] - 1]);
    rectangle([inside - 1.6, slide_notch_z], [x + 2, slide_notch_z + 2]);
    rectangle([inside - 1.6, slide_notch_z - 3], [inside, slide_notch_z + 1]);
}

module slide_left() {
    height = slide_channel[1];
    mouth = 2.5;
    along_y(0, slide_half_width) {
        slide_band(-2, 0);
        slide_hook();
    }
    along_y(slide_finger_slot / 2, slide_half_width) slide_band(height, height + 1.6, [mouth, mouth]);
    along_y(slide_channel[0], slide_half_width) slide_band(-9, height + 2, [0, mouth]);
}

module slide_right() mirror([0, 1, 0]) slide_left();
