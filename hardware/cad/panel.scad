// The panel's case: a shell that holds the LCD and buttons, and a lid underneath that holds the Pico.

engraving = 0.6;
lid_top = -panel.z + panel_lid;
panel_cable_y = pico.y;

module panel_outline() rounded(6) square([panel.x, panel.y], center = true);

module panel_face() difference() {
    panel_outline();
    if (has_lcd) translate(lcd) square([lcd_bezel.x + 0.8, lcd_bezel.y + 0.8], center = true);
    for (button = buttons) translate([button.x, button_y]) circle(d = button[1] + 0.3, $fn = 40);
}

module label(words, x, y, size)
    translate([x, y]) text(words, size = size, font = font, halign = "center", $fn = 6);

module panel_labels() {
    for (button = buttons) {
        label(button[2], button.x, button_y + 12, len(button[2]) == 1 ? 8 : 5);
        label(button[3], button.x, button_y - 17, 5);
    }
    // A bracket joins − and +, which open the menu together.
    left = buttons[0].x;
    right = buttons[1].x;
    difference() {
        rectangle([left - 0.4, button_y + 20], [right + 0.4, button_y + 23]);
        rectangle([left + 0.4, button_y + 19], [right - 0.4, button_y + 22.2]);
    }
    label("MENU メニュー", (left + right) / 2, button_y + 25, 4);
}

module panel_shell() {
    along_z(-engraving, 0) difference() {
        panel_face();
        panel_labels();
    }
    panel_body();
}

module panel_body() difference() {
    union() {
        along_z(-wall, -engraving) panel_face();
        along_z(lid_top, -wall) {
            difference() {
                panel_outline();
                offset(-wall) panel_outline();
            }
            circles(panel_screws, 8);
        }
        along_z(-lcd_bezel.z, -wall) circles(lcd_screws, 6.4);
    }
    along_z(-lcd_bezel.z - 1, -wall) circles(lcd_screws, m3_pilot);
    along_z(lid_top - 1, lid_top + 11) circles(panel_screws, m3_pilot);
    box([-panel.x, panel_cable_y - 2.5, lid_top - 1], [-panel.x / 2 + wall + 1, panel_cable_y + 2.5, lid_top + 5]);
}

module panel_lid() {
    along_z(-panel.z, lid_top) difference() {
        panel_outline();
        circles(panel_screws, m3_clear);
        circles([buzzer], 3);
        // A cable tie through these takes the pull of a cable that is passed round the table.
        for (side = [-1, 1]) translate([-57, panel_cable_y + side * 4]) square([4, 2], center = true);
    }
    along_z(lid_top, lid_top + pico_standoff) difference() {
        circles(concat(pico_screws, pico_pegs), 4.4);
        circles(pico_screws, m2_pilot);
    }
    along_z(lid_top, lid_top + pico_standoff + 2) circles(pico_pegs, 1.8);
    along_z(lid_top, lid_top + 4) difference() {
        circles([buzzer], 15.4);
        circles([buzzer], 12.6);
    }
}
