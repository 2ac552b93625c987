"""Made-up readings from pumps, a few of them faulty, and made-up ratings of movies."""

import numpy as np

from exercises.handouts.drawing import by_class, chart, generator, numbered, table

MOVIES, USERS = 20, 15


def pump_files() -> dict[str, str]:
    """Sound pumps to fit to, and checked ones to choose a threshold by."""
    random = generator(15)
    sound = random.normal([6, 3], [1, 0.5], (340, 2))
    angles = random.uniform(0, 2 * np.pi, 10)
    around = np.column_stack([np.cos(angles), 0.5 * np.sin(angles)])
    faulty = [6, 3] + around * random.uniform(2.3, 4.5, (10, 1))
    checked, is_faulty = np.vstack([sound[200:], faulty]), np.arange(150) >= 140
    points = by_class(checked, is_faulty, ["sound", "faulty"])
    return {
        "datasets/pumps.csv": table("pressure,vibration", sound[:200]),
        "datasets/checked.csv": table("pressure,vibration,faulty", checked, is_faulty),
        "pumps.svg": chart("pressure", "vibration", *points),
    }


def rating_files() -> dict[str, str]:
    """Stars from 1 to 5, which follow from two traits of each movie; 0 where there are none."""
    random = generator(16)
    liking = random.normal(0, 1, (MOVIES, 2)) @ random.normal(0, 0.9, (2, USERS))
    stars = (3 + liking).round().clip(1, 5)
    is_rated = random.rand(MOVIES, USERS) < 0.6
    return {"datasets/ratings.csv": table(numbered("user", USERS), stars * is_rated)}


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    return pump_files() | rating_files()
