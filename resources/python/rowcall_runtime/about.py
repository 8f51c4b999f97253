"""Tells the settings page what this Python has."""

import platform
from importlib import metadata


def describe() -> str:
    parts = [f"Python {platform.python_version()}"]
    for package in ("pandas", "matplotlib", "pyspark"):
        try:
            parts.append(f"{package} {metadata.version(package)}")
        except metadata.PackageNotFoundError:
            parts.append(f"no {package}")
    return ", ".join(parts)
