// The small parts that move a card and stop it.

// Two jack screws in the ears stand on the deck and set the gap; two clamp screws then hold it.
module gate() difference() {
    union() {
        along_x(0, gate_edge.x) difference() {
            rounded(1.5) rectangle([-49, 2], [49, hopper.z]);
            rectangle([-gate_edge.y / 2 - 0.2, 0], [gate_edge.y / 2 + 0.2, gate_gap + gate_edge.z]);
            for (clamp = gate_clamps) hull() circles([clamp - [0, 1.5], clamp + [0, 1.5]], m3_clear);
        }
        both_sides() box([1, 41.5, 2], [12, 49, 9]);
    }
    along_z(0, 10) circles(gate_jacks, m3_pilot);
}

// Two O-rings lie in V grooves. The hub goes straight on the servo's shaft, which runs truer than a horn.
module roller() translate(roller) rotate([-90, 0, 0]) rotate_extrude($fn = 64) {
    end = roller_width / 2;
    root = (roller_diameter - tyre_section) / 2 - tyre_section / sqrt(2);
    difference() {
        rectangle([1.1, -end], [roller_diameter / 2 - 1, end]);
        for (at = tyre_offsets) polygon([[root, at], [root + 3, at + 3], [root + 3, at - 3]]);
        rectangle([0, -end - 1], [spline_socket / 2, -end + spline_depth]);
        rectangle([0, -end + spline_depth + 1.4], [2.5, end + 1]);
    }
}

// The servo drops in between two cheeks. Scraps of playing card between mount and deck set the roller's height.
module servo_mount() difference() {
    top = -deck_thickness - shim;
    pocket_top = roller.z + servo_body.z / 2 + 0.3;
    cheek = servo_body.x / 2 + 0.3;
    box([servo_x - 21, -half_width + wall + 0.6, roller.z - 5], [servo_x + 21, servo_seat, top]);
    box([servo_x - cheek, servo_bottom - 3, -30], [servo_x + cheek, 0, pocket_top]);
    box([servo_x - 18.5, servo_bottom - 3, -30], [servo_x, servo_bottom + 7, pocket_top]);    // for its lead
    along_y(servo_seat - 8, 0) circles(servo_screws, m2_pilot);
    along_z(top - 10, 0) circles(mount_screws, m3_pilot);
}

// Coins in the pocket press on the roller. Felt goes underneath, so the print itself never meets a card.
module weight() {
    side = card.y / 2 - 0.3;
    along_z(felt, felt + 2.4) rounded(3) rectangle([-hopper.x + 0.8, -side], [-0.8, side]);
    along_z(felt + 1, felt + 26) difference() {
        rounded(3) rectangle([-35, -side], [-0.8, side]);
        rectangle([-33, -side + 2], [-2.8, side - 2]);
    }
    along_y(-2, 2) rounded(2) polygon([[-76, felt + 1], [-33.5, felt + 1], [-33.5, felt + 26], [-66, felt + 26]]);
}

// The receiver looks down through a pinhole, away from the room's lights. A ramp guides a curled nose under.
module beam_arm() difference() {
    union() {
        along_z(0, arm_height) rounded(2) rectangle([52, 35.5], [beam.x + 5, 44.5]);
        along_y(beam.y - 4, 38) polygon([
            [beam.x - 9, arm_height], [beam.x - 9, 6.5], [beam.x - 3, 3], [beam.x + 5, 3], [beam.x + 5, arm_height],
        ]);
    }
    along_z(-1, arm_height + 1) {
        circles(arm_screws, m3_clear);
        circles([beam], 1.6);
    }
    along_z(4, arm_height + 1) circles([beam], 3.2);
}
