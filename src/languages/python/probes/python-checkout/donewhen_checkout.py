"""Keeps a Python that runs in one of our checkouts from the source in the user's, and notes what it still imports there.

This file is copied to CHECKOUT/.git/donewhen/python, beside a file that names the user's checkout.
"""

import os
import sys

HERE = os.path.dirname(os.path.realpath(__file__))
SUPPORT = os.path.dirname(HERE)
CHECKOUT = os.path.dirname(os.path.dirname(SUPPORT))
with open(os.path.join(HERE, "user-checkout"), "rb") as named:
    USER_CHECKOUT = os.fsdecode(named.read())


def is_within(path, folder):
    return (path + os.sep).startswith(folder + os.sep)


def in_user_checkout(path):
    """The path from the root of the user's checkout, or None for one elsewhere or of an installed package."""
    if not os.path.isabs(path) or "site-packages" in path or is_within(path, sys.base_prefix + os.sep + "lib"):
        return None
    real = os.path.realpath(path)
    if is_within(real, CHECKOUT) or not is_within(real, USER_CHECKOUT):
        return None
    return real[len(USER_CHECKOUT) + 1 :]


def move_search_path():
    """For an interpreter that is not ours, such as one that a gate names by its full path."""
    for index, folder in enumerate(sys.path):
        relative = in_user_checkout(folder)
        if relative is not None and os.path.exists(os.path.join(CHECKOUT, relative)):
            sys.path[index] = os.path.normpath(os.path.join(CHECKOUT, relative))


class Watch:
    def find_spec(self, name, path=None, target=None):
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if not hasattr(finder, "find_spec"):
                # Python asks a finder of the old kind itself, in its turn.
                return None
            spec = finder.find_spec(name, path, target)
            if spec is None:
                continue
            relative = in_user_checkout(spec.origin or "")
            if relative:
                with open(os.path.join(SUPPORT, "imported"), "ab") as imported:
                    imported.write(os.fsencode(relative) + b"\0")
            return spec
        return None


sys.meta_path.insert(0, Watch())
