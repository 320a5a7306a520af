$fn = 24;
epsilon = 0.01;

module box(from, to) translate(from) cube(to - from);
module rectangle(from, to) translate(from) square(to - from);
module rounded(radius) offset(radius) offset(-radius) children();
module along_z(low, high) translate([0, 0, low]) linear_extrude(high - low) children();
module circles(places, d) for (place = places) translate([place.x, place.y]) circle(d = d);

// A side view (x, z) drawn out along y, and an end view (y, z) drawn out along x.
module along_y(from, to) rotate([90, 0, 0]) along_z(-to, -from) children();
module along_x(from, to) rotate([90, 0, 90]) along_z(from, to) children();

module both_sides() {
    children();
    mirror([0, 1, 0]) children();
}
