"""Loads the watch on imports, then the sitecustomize that this one hides. Every Python must be able to parse this file."""

import os
import sys

if sys.version_info >= (3, 7):
    import donewhen_checkout

    donewhen_checkout.move_search_path()

sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
this_module = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError as error:
    if "sitecustomize" not in str(error):
        raise
finally:
    sys.modules.setdefault("sitecustomize", this_module)
