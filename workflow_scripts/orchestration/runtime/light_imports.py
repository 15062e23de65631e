"""Import Flair without the libraries that only its training and plotting use.

This leaves proxy objects inside Flair, so only a job's process may use it.
"""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# Flair imports these at module level, but uses them only inside functions. Each gets a proxy that
# imports the real module on first use, so only the time of the import changes.
_DEFERRED_MODULES = (
    "bioc",
    "boto3",
    "botocore",
    "botocore.config",
    "ftfy",
    "gdown",
    "gdown.download_folder",
    "lxml",
    "lxml.etree",
    "scipy",
    "scipy.optimize",
    "scipy.stats",
    "sklearn",
    "sklearn.feature_extraction",
    "sklearn.feature_extraction.text",
    "sklearn.manifold",
    "sklearn.metrics",
    "sklearn.metrics.pairwise",
    "sklearn.preprocessing",
    "transformer_smaller_training_vocab",
    # Transformers does the same with the modules for compilation and for multiple devices.
    "torch._dynamo",
    "torch._dynamo._trace_wrapped_higher_order_op",
    "torch.distributed.tensor",
    "torch.fx.experimental.symbolic_shapes",
    "transformers.integrations.flex_attention",
    "transformers.integrations.tensor_parallel",
)


class _LazyProxy(ModuleType):
    """A proxy for a module, or for the nested attribute of it that `attribute_path` names."""

    def __init__(self, module_name: str, attribute_path: tuple[str, ...] = ()) -> None:
        super().__init__(module_name)
        self.__spec__ = ModuleSpec(module_name, None)
        self.__path__ = []
        self._attribute_path = attribute_path

    def __getattr__(self, name: str) -> _LazyProxy:
        if name.startswith("__"):
            raise AttributeError(name)
        return _LazyProxy(self.__name__, (*self._attribute_path, name))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._import_target()(*args, **kwargs)

    def __contains__(self, item: object) -> bool:
        return item in self._import_target()

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._import_target())

    def _import_target(self) -> Any:
        _unregister_proxies()
        return reduce(getattr, self._attribute_path, importlib.import_module(self.__name__))


@contextmanager
def defer_unused_imports() -> Iterator[None]:
    """Register the proxies within the block, which should import Flair."""
    proxies = {name: _LazyProxy(name) for name in _DEFERRED_MODULES if name not in sys.modules}
    sys.modules.update(proxies)
    if "torch._dynamo" in proxies:
        # This decorator only marks a function for the compiler, which a job never runs.
        vars(proxies["torch._dynamo"])["allow_in_graph"] = lambda function: function
    if "transformers" not in sys.modules:
        _register_empty_models_package()
    try:
        yield
    finally:
        _unregister_proxies()


def _register_empty_models_package() -> None:
    """Skip `transformers/models/__init__.py`, which rereads every model's source for its names."""
    spec = find_spec("transformers")
    if spec is None:
        return
    package = ModuleType("transformers.models")
    package.__spec__ = ModuleSpec(package.__name__, None, is_package=True)
    directories = spec.submodule_search_locations or ()
    package.__path__ = [f"{directory}/models" for directory in directories]
    sys.modules[package.__name__] = package


def _unregister_proxies() -> None:
    for name in _DEFERRED_MODULES:
        if isinstance(sys.modules.get(name), _LazyProxy):
            del sys.modules[name]
