metadata:
  title: The shoe

options:
  color_mode: full
  fontname: DejaVu Sans,Verdana,sans-serif

connectors:
  Pi:
    type: Raspberry Pi, 40-pin header
    show_pincount: false
    pins: [1, 2, 6, 11, 12, 13]
    pinlabels: [3V3, 5V, GND, GPIO17, GPIO18, GPIO27]
  Supply:
    type: USB charger, 1 A or more, for the servo alone
    pinlabels: [5V, GND]
    show_pincount: false
  Board:
    type: Breadboard in the base
    show_pincount: false
    pins: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
    pinlabels:
      [servo 5V, GND, servo pin, 3V3, beam, Pi 5V, lamp, IR LED, LED 1, LED 2, collector, base, servo signal]
    notes: |
      Each number is one strip of five holes.
      Ground needs two strips, linked.
      470 µF from 1 (+) to 2
      1 kΩ from 3 to 13
      10 kΩ from 3 to 2
      15 kΩ from 4 to 5
      220 Ω from 4 to 8
      Only for the lamps:
      220 Ω from 6 to 9
      220 Ω from 6 to 10
      1 kΩ from 7 to 12
      NPN: collector 11, base 12, emitter 2
  Servo:
    type: FS90R
    pinlabels: [GND, 5V, signal]
    show_pincount: false
  Receiver:
    type: Phototransistor, in the beam arm
    pinlabels: [collector, emitter]
    show_pincount: false
  Emitter:
    type: Infrared LED, under the tray
    pinlabels: [anode, cathode]
    show_pincount: false
  Lamp1: &lamp
    type: White LED
    pinlabels: [anode, cathode]
    show_pincount: false
  Lamp2: *lamp

cables:
  Jumpers: &plain
    colors: [OG, RD, BK, GN, YE, BU]
    show_name: false
    show_wirecount: false
    show_wirenumbers: false
  Power: {<<: *plain, colors: [RD, BK]}
  ServoLead: {<<: *plain, colors: [BN, RD, OG]}
  ReceiverLead: {<<: *plain, colors: [GN, BK]}
  EmitterLead: {<<: *plain, colors: [OG, BK]}
  Lamp1Lead: {<<: *plain, colors: [RD, BU]}
  Lamp2Lead: {<<: *plain, colors: [RD, BU]}

connections:
  - - Supply: [5V, GND]
    - Power: [1, 2]
    - Board: [servo 5V, GND]
  - - Pi: [3V3, 5V, GND, GPIO17, GPIO18, GPIO27]
    - Jumpers: [1-6]
    - Board: [3V3, Pi 5V, GND, beam, servo pin, lamp]
  - - Board: [GND, servo 5V, servo signal]
    - ServoLead: [1-3]
    - Servo: [GND, 5V, signal]
  - - Board: [beam, GND]
    - ReceiverLead: [1, 2]
    - Receiver: [collector, emitter]
  - - Board: [IR LED, GND]
    - EmitterLead: [1, 2]
    - Emitter: [anode, cathode]
  - - Board: [LED 1, collector]
    - Lamp1Lead: [1, 2]
    - Lamp1: [anode, cathode]
  - - Board: [LED 2, collector]
    - Lamp2Lead: [1, 2]
    - Lamp2: [anode, cathode]
