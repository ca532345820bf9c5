"""Where the `parlor` command is."""

import shutil
from importlib import metadata
from pathlib import Path


def find_command() -> str:
    """The one that was installed with this module, whether or not its folder is on the PATH."""
    for distribution in metadata.distributions(name="parlor-games"):
        for file in distribution.files or []:
            path = Path(file.locate())
            if path.name in ("parlor", "parlor.exe") and path.is_file():
                return str(path.resolve())
    on_the_path = shutil.which("parlor")
    if on_the_path is None:
        raise FileNotFoundError("the parlor command is not installed here")
    return on_the_path
