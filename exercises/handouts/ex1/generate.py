"""Made-up takings of a kiosk, and rents of flats."""

import numpy as np

from exercises.handouts.drawing import Array, Series, chart, generator, line, table
from reference import featureNormalize, gradientDescentMulti


def kiosk() -> tuple[Array, Array]:
    """Hours of sunshine, and that day's takings in hundreds."""
    random = generator(1)
    sun = random.uniform(0, 12, 60).round(1)
    return sun, (2.5 + 0.8 * sun + random.normal(0, 1, 60)).round(2)


def kiosk_figure() -> str:
    """The days, with the line that fits them best."""
    sun, takings = kiosk()
    ends = np.array([0, 12])
    fit = line(ends, np.polyval(np.polyfit(sun, takings, 1), ends), "best line")
    return chart("hours of sunshine", "takings (hundreds)", Series(sun, takings, "a day"), fit)


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    random = generator(2)
    area = random.uniform(30, 140, 50).round()
    rooms = np.clip((area / 30 + random.normal(0, 0.8, 50)).round(), 1, 5)
    rent = (180 + 9 * area + 45 * rooms + random.normal(0, 60, 50)).round()
    X = np.column_stack([np.ones(50), featureNormalize(np.column_stack([area, rooms]))[0]])
    curves = []
    for alpha in (0.01, 0.03, 0.1, 0.3):
        _, costs = gradientDescentMulti(X, rent, np.zeros(3), alpha, 50)
        curves.append(line(np.arange(1, 51), costs / 1000, f"α = {alpha}"))
    return {
        "datasets/kiosk.csv": table("sunshine,takings", *kiosk()),
        "datasets/flats.csv": table("area,rooms,rent", area, rooms, rent),
        "kiosk.svg": kiosk_figure(),
        "rates.svg": chart("step", "cost (thousands)", *curves),
    }
