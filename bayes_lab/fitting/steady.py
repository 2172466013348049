"""Parts of a frame that a drag cannot change, made once for all of its frames."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from bayes_lab.context import Context
from bayes_lab.fitting.dataset import Dataset
from bayes_lab.fitting.study import Study

P = ParamSpec("P")
T = TypeVar("T")
Part = Callable[Concatenate[Context, Study, P], T]

# A whole class may be dragging over one example.
_KEPT = 32


def steady(make: Part[P, T]) -> Part[P, T]:
    """Only live frames use the store, so only the event loop does. What it keeps goes with its table."""
    kept: WeakKeyDictionary[Dataset, LRUCache[Hashable, T]] = WeakKeyDictionary()

    @wraps(make)
    def once(ctx: Context, study: Study, /, *given: P.args, **named: P.kwargs) -> T:
        if not ctx.live:
            return make(ctx, study, *given, **named)
        parts = kept.setdefault(study.dataset, LRUCache(_KEPT))
        state = ctx.state
        ranked = (study.choice.classes, study.choice.model) in study.dataset.rankings
        key = (study.choice, ranked, state.language, ctx.look, *state.ui.items(), given, *named.items())
        if key not in parts:
            parts[key] = make(ctx, study, *given, **named)
        return parts[key]

    return once
