"""Adds the dependencies that turn on the C library, which no environment marker can tell."""

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import sys_tags

# Where xllamacpp has wheels. It has no source release, so asking for it elsewhere would fail the whole install.
EMBEDDED_RUNTIME = (
    "xllamacpp>=2026.10; (sys_platform == 'linux' and platform_machine in 'x86_64 aarch64')"
    " or (sys_platform == 'win32' and platform_machine == 'AMD64')"
    " or (sys_platform == 'darwin' and "
    + " and ".join(f"'Version {n}.' not in platform_version" for n in range(17, 22))
    + ")"
)


class Hook(BuildHookInterface):
    def initialize(self, version, build_data):
        is_musl = any(tag.platform.startswith("musllinux") for tag in sys_tags())
        build_data["dependencies"].append("sentencex<1" if is_musl else EMBEDDED_RUNTIME)
