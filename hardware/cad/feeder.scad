// The small parts that move a card and stop it.

// Two jack screws in the ears stand on the deck and set the gap; two clamp screws then hold it.
module gate() difference() {
    bottom = key_centre.z;
    union() {
        along_x(0, gate_thickness) difference() {
            rounded(1.5) rectangle([-49, bottom], [49, hopper.z]);
            for (clamp = gate_clamps) hull() circles([clamp - [0, 1.5], clamp + [0, 1.5]], m3_clear);
        }
        box([0, -key_length / 2 - 3, bottom], [key_centre.x + lip + 1, key_length / 2 + 3, bottom + 6]);
        both_sides() box([1, 41.5, bottom], [12, 49, 9]);
    }
    steel_key(key_length + 0.6);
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

// With a drop of 0 the mount is drawn as it is fitted; it is printed with the arm hanging by roller_drop.
module servo_mount(drop = roller_drop) {
    angle = asin(drop / (hinge.x - roller.x));
    module hanging() translate([hinge.x, hinge.z]) rotate(angle) translate([-hinge.x, -hinge.z]) children();
    module hinge_end(side) translate([hinge.x + side * (hinge_size[0] / 2 + 0.1), hinge.z])
        square([0.1, hinge_size[1] - epsilon], center = true);
    difference() {
        along_y(mount_y[0], mount_y[1]) {
            rectangle([hinge.x + hinge_size[0] / 2, -13], [mount_screws[1].x + 5, -deck_thickness]);
            hull() {
                hinge_end(1);
                hanging() hinge_end(-1);
            }
            hanging() rectangle([servo_x - 20, roller.z - 5], [servo_x + 21, mount_arm_top]);
        }
        along_z(-14, 0) circles(mount_screws, m3_pilot);
        translate(hinge) rotate([0, -angle, 0]) translate(-hinge) mount_arm_holes();
    }
}

// The servo lies between two cheeks. The pocket is wider at one corner, for its lead.
module mount_arm_holes() {
    cheek = servo_body.x / 2 + 0.3;
    along_z(-30, roller.z + servo_body.z / 2 + 0.3) translate([servo_x, servo_bottom])
        polygon([[cheek, -3], [cheek, 30], [-cheek, 30], [-cheek, 10], [-18.5, 3.5], [-18.5, -3]]);
    along_y(servo_seat - 5, 0) circles(servo_screws, m2_pilot);
    along_z(-16, 0) circles([height_screw], m3_pilot);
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

// Four of these stand in for the base while the feeder is tried out.
leg_height = 36;
module leg() along_z(-deck_thickness - leg_height, -deck_thickness) difference() {
    circles([deck_screws[0]], 8);
    circles([deck_screws[0]], m3_pilot);
}
