"""Made-up vectors that describe movies."""

from exercises.handouts.drawing import Series, chart, generator, table


def files() -> dict[str, str]:
    """The data and the figures, by name."""
    vectors = generator(18).normal(0, 1, (30, 2)).round(2)
    return {
        "datasets/movies.csv": table("action,humour", vectors),
        "movies.svg": chart("action", "humour", Series(vectors[:, 0], vectors[:, 1])),
    }
