from dealer.devices.panel import Panel


class Host:
    """The real driver, started, with a record of the edges that it reports."""

    def __init__(self, clock, box, settle=0.5):
        self.clock, self.box = clock, box
        self.edges = []
        self.panel = Panel(clock, box.connect, lambda button, down: self.edges.append((button, down)))
        self.panel.start()
        clock.advance(settle)

    def hold(self, button, down):
        self.box.set_button(button, down)
        self.clock.advance(0.08)

    def press(self, button):
        self.hold(button, True)
        self.hold(button, False)

    def glass(self):
        return [line.strip() for line in self.box.lines()]
