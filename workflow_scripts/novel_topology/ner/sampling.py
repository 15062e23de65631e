"""Sample a list deterministically and evenly."""

_GOLDEN_RATIO_CONJUGATE = (5**0.5 - 1) / 2
_FIRST_FRACTION = 0.3
# In a short list, several steps land on the same index.
_OVERSAMPLING = 3


def sample_evenly[T](items: list[T], count: int) -> list[T]:
    """Return up to `count` distinct items, ordered so that every prefix covers the whole list."""
    if not items:
        return []
    steps = range(_OVERSAMPLING * count)
    fractions = [(_FIRST_FRACTION + step * _GOLDEN_RATIO_CONJUGATE) % 1 for step in steps]
    indices = dict.fromkeys(int(fraction * len(items)) for fraction in fractions)
    return [items[index] for index in indices][:count]
