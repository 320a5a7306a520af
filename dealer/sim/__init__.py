"""The world behind the mock pins: a stack of cards, a roller, a hand, faults, drawn frames."""
