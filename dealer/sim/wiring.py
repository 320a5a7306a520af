"""How the simulated shoe has been built, which need not be as the settings say."""

from dataclasses import dataclass, field

from dealer.config.settings import PinSettings


@dataclass(frozen=True)
class Wiring:
    pins: PinSettings = field(default_factory=PinSettings)
    speed: float = 157.0  # mm/s at full throttle; negative when the servo is mounted the other way round
    travel: float = 70.0  # mm from rest until a card's nose breaks the beam and its tail leaves the roller
