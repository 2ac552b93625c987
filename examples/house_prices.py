"""Predict house prices with linear regression: python examples/house_prices.py"""

import numpy as np
from numpy.typing import NDArray

from reference import computeCostMulti, featureNormalize, gradientDescentMulti, normalEqn

Array = NDArray[np.float64]

TRUE_THETA = np.array([50_000, 140, 9_000])  # dollars: for any house, a square foot, a bedroom
HOUSE = np.array([[1650.0, 3.0]])
RATES = (0.01, 0.03, 0.1, 0.3, 1.3)
BARS = "_.:-=+*#"


def make_sales(m: int = 200) -> tuple[Array, Array]:
    """Each house's area and bedrooms, and what it sold for."""
    rng = np.random.default_rng(0)
    area = rng.uniform(800, 4000, m).round()
    bedrooms = np.clip(area / 800 + rng.normal(0, 0.8, m), 1, 6).round()
    features = np.column_stack([area, bedrooms])
    return features, with_ones(features) @ TRUE_THETA + rng.normal(0, 20_000, m)


def with_ones(features: Array) -> Array:
    return np.column_stack([np.ones(len(features)), features])


def curve(costs: Array, least: float, start: float) -> str:
    """One character for each cost, on a log scale from the least possible to the starting cost."""
    heights = np.log(costs / least) / np.log(start / least)
    return "".join("^" if h > 1 else BARS[round(h * (len(BARS) - 1))] for h in heights)


def main() -> None:
    features, prices = make_sales()
    zeros = np.zeros(3)

    print("1. Feature scaling")
    scaled, mu, sigma = featureNormalize(features)
    for name, mean, deviation in zip(("area", "bedrooms"), mu, sigma, strict=True):
        print(f"   {name:9} mean {mean:7.1f}, standard deviation {deviation:5.1f}")
    X_raw, X = with_ones(features), with_ones(scaled)
    print("   Areas dwarf bedrooms, so until they are scaled no learning rate suits both.")
    for name, inputs in (("unscaled", X_raw), ("scaled", X)):
        costs = gradientDescentMulti(inputs, prices, zeros, 0.01, 10)[1]
        print(f"   {name:9} cost after 10 steps at alpha 0.01: {costs[-1]:.2e}")

    print(f"\n2. Cost over 50 steps, from {BARS[-1]} (the start) to {BARS[0]} (the least); ^ rises")
    exact = normalEqn(X_raw, prices)
    least, start = computeCostMulti(X_raw, prices, exact), computeCostMulti(X, prices, zeros)
    final_costs = {}
    for alpha in RATES:
        costs = gradientDescentMulti(X, prices, zeros, alpha, 50)[1]
        final_costs[alpha] = costs[-1]
        print(f"   alpha {alpha:<5} {curve(costs, least, start)} {costs[-1]:.2e}")
    best = min(RATES, key=final_costs.__getitem__)
    print(f"   A small rate is slow, and too large a one diverges. The best here is {best}.")

    print("\n3. The normal equation, which needs no scaling, against gradient descent")
    theta = gradientDescentMulti(X, prices, zeros, best, 400)[0]
    slopes = theta[1:] / sigma  # back in the features' own units
    descended = np.array([theta[0] - slopes @ mu, *slopes])
    print(f"   {'':16}{'base':>12}{'square foot':>12}{'bedroom':>12}")
    rows = {"gradient descent": descended, "normal equation": exact, "truth": TRUE_THETA}
    for name, row in rows.items():
        print(f"   {name:16}" + "".join(f"{value:12.2f}" for value in row))

    print(f"\n4. A house of {HOUSE[0, 0]:.0f} square feet with {HOUSE[0, 1]:.0f} bedrooms")
    # A new house is scaled with the mean and deviation of the training set.
    print(f"   gradient descent ${(with_ones((HOUSE - mu) / sigma) @ theta).item():,.0f}")
    print(f"   normal equation  ${(with_ones(HOUSE) @ exact).item():,.0f}")


if __name__ == "__main__":
    main()
