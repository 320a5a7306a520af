// The base: the camera's dark box at the rear, and a bay for the servo and the breadboard in front.

module base() difference() {
    union() {
        along_z(table_z, base_floor) shoe_outline();
        along_z(base_floor, -deck_thickness) base_walls();
        along_z(base_floor, camera_board_z) difference() {
            circles(camera_screws, 4.4);
            circles(camera_screws, m2_pilot);
        }
        for (lamp = lamps) lamp_post(lamp);
    }
    along_z(-deck_thickness - 11, 0) circles(deck_screws, m3_pilot);
    ribbon_slot();
    cable_notches();
    box([front - wall - 1, -slide_half_width - 0.3, slide_notch_z], [front + 1, slide_half_width + 0.3, 0]);
}

module base_walls() {
    difference() {
        shoe_outline();
        offset(-wall) shoe_outline();
    }
    rectangle([partition_x - 1, -half_width + 1], [partition_x + 1, half_width - 1]);
    circles(deck_screws, 7.6);
}

// The LED's rim rests on the top; its wires go in sideways through the slit.
module lamp_post(lamp) along_z(base_floor, lamp.z - lamp_height) translate([lamp.x, lamp.y]) difference() {
    circle(d = 8.4);
    circle(d = 4.6);
    rectangle([0, -1.3], [5, 1.3]);
}

// It slopes down inwards, so that any line of sight through it ends on the black floor.
module ribbon_slot() along_y(lens.y - 8.75, lens.y + 8.75) translate([rear + wall, camera_board_z + 1])
    polygon([[1, -1], [1, 0.7], [-wall - 1, wall + 2.7], [-wall - 1, wall + 1]]);

// Wires are laid into notches that the deck closes, so no plug has to be threaded. The outer notch is
// far enough forward that no line of sight leads from it to a card.
module cable_notches() {
    top = -deck_thickness;
    box([partition_x - 2, 39, top - 3], [partition_x + 2, 45, top + 1]);
    box([44, half_width - wall - 1, top - 5], [64, half_width + 1, top + 1]);
}
