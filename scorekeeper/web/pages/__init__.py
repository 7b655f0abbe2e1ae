"""One small blueprint, named `routes`, for each group of pages."""

from importlib import import_module
from pkgutil import iter_modules

GROUPS = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
