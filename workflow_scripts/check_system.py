"""Exit with the cause, before any download, if the pinned packages cannot be installed here."""

import os
import platform
import shutil
import sys
import sysconfig
from pathlib import Path

# The oldest systems for which GUDHI has wheels.
MIN_GLIBC = (2, 28)
MIN_MACOS = (14, 0)


def parse_version(version: str) -> tuple[int, ...]:
    """Return the major and minor version. A missing part is 0."""
    return tuple(int(part or 0) for part in f"{version}.0".split(".")[:2])


def is_supported_platform() -> bool:
    """Return whether GUDHI has a wheel for this system."""
    if platform.system() == "Darwin":
        # A Python that was built for an old macOS reports every newer one as 10.16.
        version = platform.mac_ver()[0]
        return version == "10.16" or parse_version(version) >= MIN_MACOS
    libc, version = platform.libc_ver()
    is_glibc_x86_64 = (platform.system(), platform.machine(), libc) == ("Linux", "x86_64", "glibc")
    return is_glibc_x86_64 and parse_version(version) >= MIN_GLIBC


def check_system() -> None:
    """Exit with a message if the platform is unsupported or a C compiler is missing."""
    if not is_supported_platform():
        sys.exit(
            f"GUDHI has no build for {platform.platform()}. Use x86-64 Linux with glibc 2.28 or "
            "newer (WSL on Windows, --platform linux/amd64 in Docker), or macOS 14 or newer."
        )
    compiler = (os.getenv("CC") or sysconfig.get_config_var("CC") or "cc").split()[0]
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    if not (shutil.which(compiler) and has_headers):
        sys.exit(
            f"Snakemake's dependency immutables needs a C compiler (CC={compiler}) and Python.h. "
            "Install them with 'sudo apt install gcc python3.14-dev' or 'xcode-select --install'."
        )


if __name__ == "__main__":
    check_system()
