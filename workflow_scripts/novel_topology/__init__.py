"""Attribute novels to authors from the shape of their casts. See docs/library.md.

__init__.pyi lists the public names. Each is imported on first use, since scikit-learn alone takes
a second.
"""

from typing import Any


# lazy-loader is itself imported on first use, since a host that only plans may not have it.
def __getattr__(name: str) -> Any:
    _attach_stub()
    return __all__ if name == "__all__" else __getattr__(name)


def __dir__() -> list[str]:
    _attach_stub()
    return __dir__()


def _attach_stub() -> None:
    import lazy_loader

    global __getattr__, __dir__, __all__
    __getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
