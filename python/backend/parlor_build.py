"""Builds the wheel for pip: maturin makes the module, and this adds the `parlor` command.

The two are separate files, so that a sandbox can show entries the rules and hide the house.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin

# pyproject.toml names its parent as the wheel's data.
SCRIPTS = Path("target/wheel-data/scripts")


def build_wheel(
    wheel_directory: str, config_settings: Mapping[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    """PARLOR_BIN names a `parlor` that is already built."""
    command = os.environ.get("PARLOR_BIN") or build_command()
    shutil.rmtree(SCRIPTS, ignore_errors=True)
    SCRIPTS.mkdir(parents=True)
    shutil.copy(command, SCRIPTS)
    os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
    return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))


def build_sdist(sdist_directory: str, config_settings: Mapping[str, Any] | None = None) -> str:
    raise SystemExit("Run tools/package, whose source archive pip can install.")


def build_command() -> str:
    cargo = shutil.which("cargo")
    if cargo is None:
        raise SystemExit("Building Parlor needs Rust (https://rustup.rs). Its wheels need nothing but pip.")
    words = [cargo, "build", "--release", "--locked", "--bin", "parlor", "--message-format=json-render-diagnostics"]
    printed = subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout
    messages = [json.loads(line) for line in printed.splitlines()]
    return str(next(message["executable"] for message in messages if message.get("executable")))
