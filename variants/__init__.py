"""warlab's built-in variants: the YAML files in this folder."""

from pathlib import Path

from warlab import hookimpl


@hookimpl
def warlab_variant_dirs() -> list[Path]:
    return [Path(__file__).parent]
