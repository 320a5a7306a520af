// The deck: hopper, window, roller opening and tray.

hopper_wall = 3;
finger_cut = [-62, -38];
relief = 0.8;

module deck() difference() {
    union() {
        deck_plate();
        hopper_walls();
        both_sides() along_z(0, 3) polygon([
            [14, hopper.y / 2 + 2], [20, hopper.y / 2 + 1], [50, hopper.y / 2 + 1],
            [50, hopper.y / 2 + 4], [14, hopper.y / 2 + 4],
        ]);
    }
    flared_hole(window_from, window_to, -0.6, deck_thickness - 0.6);
    along_z(-1, epsilon) rectangle(window_from, window_to);
    roller_opening();
    floor_relief();
    finger_cuts();
    along_x(-10, 1) circles(gate_clamps, m3_pilot);
    along_z(-deck_thickness - 1, -1) circles([beam], 3.2);
}

module shoe_outline() rounded(4) rectangle([rear, -half_width], [front, half_width]);

module deck_plate() along_z(-deck_thickness, 0) difference() {
    shoe_outline();
    circles(deck_screws, m3_clear);
    circles(arm_screws, m3_pilot);
    circles([beam], 1.6);
    circles([[60, 48.5]], 5);    // for the beam receiver's wires
    for (screw = mount_screws)
        hull() circles([screw - [roller_travel, 0], screw + [roller_travel, 0]], m3_clear);
}

module hopper_walls() along_z(0, hopper.z) difference() {
    union() {
        rectangle([-hopper.x - hopper_wall, -hopper.y / 2 - hopper_wall], [0, hopper.y / 2 + hopper_wall]);
        rectangle([-11, -42], [0, 42]);    // the posts that the gate is clamped to
    }
    rectangle([-hopper.x, -hopper.y / 2], [1, hopper.y / 2]);
}

module roller_opening() along_y(-roller_width / 2 - 2.5, roller_width / 2 + 2.5) {
    half = 8 + roller_travel;
    translate([roller.x, 0]) polygon([[-half + 1, 1], [half - 1, 1], [half + 5, -5], [-half - 5, -5]]);
}

// The floor is sunk around the roller, so the pack rests on the tyres although they stand barely proud of
// the gate's sill. A roller that stood higher would lift the bottom card's nose above the gap.
module floor_relief() along_y(-hopper.y / 2, hopper.y / 2)
    polygon([[-41, epsilon], [-37, -relief], [-6.5, -relief], [-3, epsilon]]);

module finger_cuts() {
    along_y(-half_width, half_width) intersection() {
        rounded(5) rectangle([finger_cut[0], -0.5], [finger_cut[1], hopper.z + 10]);
        rectangle([rear, 0], [0, hopper.z + 1]);
    }
    // A dish under one edge of the pack, for lifting out the last card.
    along_z(-2, epsilon) intersection() {
        translate([(finger_cut[0] + finger_cut[1]) / 2, -hopper.y / 2 - 4]) circle(d = 17);
        rectangle([finger_cut[0] + 4, -half_width], [finger_cut[1] - 4, 0]);
    }
}
