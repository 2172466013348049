"""Parts of a frame that depend on the table and its columns, and so not on a drag."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from bayes_lab.board.context import Context
from bayes_lab.views.your_data.study import Study

P = ParamSpec("P")
T = TypeVar("T")
Part = Callable[Concatenate[Context, Study, P], T]


def steady(make: Part[P, T]) -> Part[P, T]:
    @wraps(make)
    def once(ctx: Context, study: Study, /, *given: P.args, **named: P.kwargs) -> T:
        name = (make.__name__, given, *named.items())
        return ctx.reused(name, lambda: make(ctx, study, *given, **named), study.choice)

    return once
