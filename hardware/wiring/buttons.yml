metadata:
  title: Five buttons straight to the Pi

options:
  color_mode: full
  fontname: DejaVu Sans,Verdana,sans-serif

connectors:
  Pi:
    type: Raspberry Pi, 40-pin header
    show_pincount: false
    pins: [29, 31, 33, 35, 37, 39]
    pinlabels: [GPIO5, GPIO6, GPIO13, GPIO19, GPIO26, GND]
  Buttons:
    type: Momentary, normally open
    show_pincount: false
    pinlabels: [DEAL, "YES", "NO", MINUS, PLUS, common]
    notes: One leg of every button joins the common wire.

cables:
  Lead:
    colors: [RD, GN, BU, YE, OG, BK]
    show_name: false
    show_wirecount: false
    show_wirenumbers: false

connections:
  - - Pi: [GPIO5, GPIO6, GPIO13, GPIO19, GPIO26, GND]
    - Lead: [1-6]
    - Buttons: [DEAL, "YES", "NO", MINUS, PLUS, common]
