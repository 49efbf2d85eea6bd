"""Loads the probe, then the sitecustomize that this one hides. Every Python must be able to parse this file."""

import os
import sys

if sys.version_info >= (3, 7):
    import donewhen_probe.watch

    donewhen_probe.watch.install()

sys.path[:] = [folder for folder in sys.path if not os.path.isdir(os.path.join(folder, "donewhen_probe"))]
this_module = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError as error:
    if "sitecustomize" not in str(error):
        raise
finally:
    sys.modules.setdefault("sitecustomize", this_module)
