"""Agglomerative hierarchical clustering, merge by merge: `run` and `steps`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Unpack

from ..core.arithmetic import Array, floats, root
from ..core.errors import whole
from ..document.model import Document
from ..engine.lengths import squared_length
from ..engine.linkage import LINKAGES, SINGLE
from ..engine.linkage_parts import conventions, linkage_work
from ..engine.linkage_run import Tree
from ..engine.pairwise import is_workable
from ..engine.pairwise_parts import Sentences
from ..engine.parts import Work
from ..engine.space import Clustering
from ..lessons.linkage import story
from ..lessons.view import View
from .methods import MethodRun, MethodStep, request
from .options.methods import Length, LinkageOptions
from .options.option import takes

if TYPE_CHECKING:
    from ..document.scene import Scene

MAX_POINTS = 5_000


class Step(MethodStep):
    """One merge of the nearest two clusters."""

    def __init__(self, tree: Tree, number: int, view: View) -> None:
        super().__init__(tree.space, view)
        self._tree, self.number, self._merge = tree, number, tree.merges[number - 1]

    @property
    def clusters(self) -> list[list[int]]:
        """The rows of each cluster, before the merge."""
        return list(self._tree.clusters(self.number - 1).values())

    @property
    def distances(self) -> Array:
        """The square table of distances among `clusters`. It is computed each time it is read."""
        return floats(self._tree.whole_table(self.number - 1))

    @property
    def merged(self) -> tuple[list[int], list[int]]:
        """The rows of the two clusters that merge."""
        clusters = self._tree.clusters(self.number - 1)
        return clusters[self._merge.a], clusters[self._merge.b]

    @property
    def height(self) -> float:
        """The distance between the two."""
        return self._merge.height

    @property
    def increase(self) -> float | None:
        """For Ward's linkage, what the merge adds to the SSE: half the square of `height`."""
        return self.height**2 / 2 if self._tree.linkage.squared else None

    @property
    def labels(self) -> Array:
        """(n,) the cluster of each point after the merge, from 0."""
        return self._tree.labels(self.number)

    def _document(self, view: View) -> Document:
        return story.step_lesson(self._tree, self.number, view)

    def _fields(self) -> dict[str, Any]:
        names = ("number", "merged", "height", "increase", "labels")
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        return f"<Linkage step {self.number}: height {self.height:.6g}>"


class Run(MethodRun[Step]):
    """A whole tree: a sequence of n − 1 merges, and the clusters where it is cut."""

    _PICTURES = ("dendrogram",)

    def __init__(self, tree: Tree, view: View) -> None:
        super().__init__(tree.space, view)
        self._tree = tree

    def __len__(self) -> int:
        return len(self._tree.merges)

    @property
    def matrix(self) -> Array:
        """(n − 1, 4) the merges, as SciPy's `linkage` gives them."""
        return self._tree.matrix()

    @property
    def labels(self) -> Array:
        """(n,) at the run's `k` or `height`; with neither, in the widest gap between merges."""
        return self._tree.labels(self._tree.kept)

    def cut(self, k: int | None = None, *, height: Length = None) -> Array:
        """(n,) the labels of k clusters, or of those that the merges up to a height make."""
        tree = self._tree
        k, exact_height = _checked_cut(k, height, tree.n)
        if exact_height is not None:
            return tree.labels(tree.merges_up_to(exact_height))
        return self.labels if k is None else tree.labels(tree.n - k)

    def _step(self, number: int) -> Step:
        return Step(self._tree, number, self._view)

    def _clustering(self) -> Clustering:
        settings = {"k": self._tree.n - self._tree.kept, **self._settings()}
        return Clustering(self._space, self.labels, self._tree.linkage.noun, settings)

    def _work(self) -> Work | None:
        return linkage_work(self._tree) if is_workable(self._space) else None

    def _conventions(self) -> Sentences:
        return conventions(self._tree)

    def _document(self, view: View) -> Document:
        return story.run_lesson(self._tree, view)

    def _picture(self, what: str, view: View) -> Scene:
        return story.single_picture(self._tree, view, what)

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {"linkage": self._tree.linkage.name, "matrix": self.matrix}

    def __repr__(self) -> str:
        k = self._tree.n - self._tree.kept
        return f"<Linkage run: {self._tree.linkage.name}, {len(self)} merges, cut at k={k}>"


@takes(LinkageOptions)
def steps(points: Any, k: int | None = None, **options: Unpack[LinkageOptions]) -> Iterator[Step]:
    """Yield each merge as it is computed. Bad input raises ValueError here, at the call."""
    tree, view = _planned(points, {"k": k, **options})
    return (Step(tree, number, view) for number in tree.follow())


@takes(LinkageOptions)
def run(points: Any, k: int | None = None, **options: Unpack[LinkageOptions]) -> Run:
    """Merge clusters until one is left, and keep every step.

    Args:
        points: anything that `load` takes, or a square table of distances. At most 5,000.
        k: cut the tree into so many clusters (default: in the widest gap between two merges).
    """
    tree, view = _planned(points, {"k": k, **options})
    tree.finish()
    return Run(tree, view)


def _planned(data: Any, options: Mapping[str, Any]) -> tuple[Tree, View]:
    space, rules, view, from_example = request(data, options, LinkageOptions, "linkage", MAX_POINTS)
    linkage = LINKAGES[rules.get("linkage", SINGLE.name)]
    if len(space.source) < 2:
        raise ValueError("linkage needs at least 2 points to merge")
    if linkage.squared and not (space.metric.rooted or space.source.are_distances):
        raise ValueError(
            f"Ward's linkage adds up squared Euclidean distances, so it cannot go with "
            f"metric={space.metric.name}; use euclidean, or another linkage"
        )
    k = None if "height" in rules and "k" in from_example else rules.get("k")
    return Tree(space, linkage, *_checked_cut(k, rules.get("height"), len(space.source))), view


def _checked_cut(k: Any, height: Any, n: int) -> tuple[int | None, Fraction | None]:
    if height is None:
        return (None if k is None else whole("k", k, 1, n)), None
    if k is not None:
        raise ValueError("give k or height, not both: each says where to cut")
    return None, root(squared_length("height", height))
