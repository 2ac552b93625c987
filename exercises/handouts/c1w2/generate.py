"""The kiosk of ex1."""

from exercises.handouts.drawing import table
from exercises.handouts.ex1.generate import kiosk, kiosk_figure


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    return {"datasets/kiosk.csv": table("sunshine,takings", *kiosk()), "kiosk.svg": kiosk_figure()}
