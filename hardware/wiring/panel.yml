metadata:
  title: The panel

options:
  color_mode: full
  fontname: DejaVu Sans,Verdana,sans-serif

connectors:
  Pico:
    type: Raspberry Pi Pico
    show_pincount: false
    pins: [40, 36, 38, 6, 7, 14, 15, 16, 17, 19, 13, 20, 18]
    pinlabels: [VBUS, 3V3, GND, GP4, GP5, GP10, GP11, GP12, GP13, GP14, GND, GP15, GND]
  Shifter:
    type: I²C level shifter
    show_pincount: false
    pinlabels: [HV, LV, GND, LV1, LV2, HV1, HV2]
    notes: The Pico's pins must not see 5 V.
  LCD:
    type: 20 × 4, I²C backpack
    show_pincount: false
    pinlabels: [VCC, GND, SDA, SCL]
  Buttons:
    type: Momentary, normally open
    show_pincount: false
    pinlabels: [DEAL, "YES", "NO", MINUS, PLUS, common]
    notes: One leg of every button joins the common wire.
  Buzzer:
    type: Passive piezo
    show_pincount: false
    pinlabels: [signal, GND]

cables:
  Low: &plain
    colors: [RD, OG, BK, BU, YE]
    show_name: false
    show_wirecount: false
    show_wirenumbers: false
  High: {<<: *plain, colors: [RD, BK, BU, YE]}
  ButtonLead: {<<: *plain, colors: [RD, GN, BU, YE, OG, BK]}
  BuzzerLead: {<<: *plain, colors: [VT, BK]}

connections:
  - - Pico: [VBUS, 3V3, 38, GP4, GP5]
    - Low: [1-5]
    - Shifter: [HV, LV, GND, LV1, LV2]
  - - Shifter: [HV, GND, HV1, HV2]
    - High: [1-4]
    - LCD: [VCC, GND, SDA, SCL]
  - - Pico: [GP10, GP11, GP12, GP13, GP14, 13]
    - ButtonLead: [1-6]
    - Buttons: [DEAL, "YES", "NO", MINUS, PLUS, common]
  - - Pico: [GP15, 18]
    - BuzzerLead: [1, 2]
    - Buzzer: [signal, GND]
