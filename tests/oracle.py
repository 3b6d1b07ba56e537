"""k-means in plain fractions and lists. It shares no code with the engine."""

from fractions import Fraction


def exact(rows):
    return [[Fraction(str(value)) for value in row] for row in rows]


def cost(a, b, metric="euclidean"):
    return sum(abs(x - y) if metric == "manhattan" else (x - y) ** 2 for x, y in zip(a, b))


def middle(members, old, metric, update):
    """`members` holds each point as many times as it weighs."""
    if not members:
        return old
    if update == "mean":
        return [sum(column) / len(members) for column in zip(*members)]
    if update == "median":
        columns = [sorted(column) for column in zip(*members)]
        return [(c[(len(c) - 1) // 2] + c[len(c) // 2]) / 2 for c in columns]
    totals = [sum(cost(p, q, metric) for q in members) for p in members]
    best = [p for p, total in zip(members, totals) if total == min(totals)]
    return old if old in best else best[0]


def solve(points, init, metric="euclidean", update="mean", tie="first", weights=None, shorten=None):
    """Every iteration, until one moves no centroid or comes back to earlier ones."""
    points, centroids = exact(points), exact(init)
    weights, steps = weights or [1] * len(points), []
    while True:
        costs = [[cost(p, c, metric) for c in centroids] for p in points]
        nearest = [[j for j, value in enumerate(row) if value == min(row)] for row in costs]
        labels = [row[0 if tie == "first" else -1] for row in nearest]
        new = []
        for j, old in enumerate(centroids):
            members = [p for p, c, w in zip(points, labels, weights) if c == j for _ in range(w)]
            centre = middle(members, old, metric, update)
            new.append([shorten(value) for value in centre] if shorten and members else centre)
        steps.append(
            {
                "centroids": centroids,
                "costs": costs,
                "labels": labels,
                "ties": [i for i, row in enumerate(nearest) if len(row) > 1],
                "new_centroids": new,
                "inertia": sum(
                    w * cost(p, centroids[c]) for p, c, w in zip(points, labels, weights)
                ),
            }
        )
        if any(new == step["centroids"] for step in steps):
            return steps
        centroids = new
