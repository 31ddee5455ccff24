"""Builds the Python package's extension with CMake, so that it is compiled as the C library is."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
HEADER = (ROOT / "include/raypick/base.h").read_text(encoding="utf-8")


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp).resolve()
        module = Path(self.get_ext_fullpath(extension.name)).resolve()
        configure = [
            *("cmake", "-S", f"{ROOT}/bindings/python", "-B", str(folder)),
            "-DCMAKE_BUILD_TYPE=Release",
            f"-DPYTHON_HEADERS={sysconfig.get_path('include')}",
            f"-DPYTHON_PREFIX={sys.base_prefix}",
            f"-DMODULE_FILE={module}",
        ]
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
        # A cache from an earlier build would hide a library that was installed since.
        (folder / "CMakeCache.txt").unlink(missing_ok=True)
        subprocess.run(configure, check=True)
        subprocess.run(["cmake", "--build", folder, "--config", "Release", "-j", jobs], check=True)


setup(
    version=".".join(re.findall(r"#define RP_VERSION_\w+ (\d+)", HEADER)),
    license="MIT",
    ext_modules=[Extension("raypick._native", sources=[], py_limited_api=True)],
    cmdclass={"build_ext": BuildWithCMake},
    setup_requires=[] if shutil.which("cmake") else ["cmake>=3.21"],
    options={"build": {"build_base": "build/wheel"}, "bdist_wheel": {"py_limited_api": "cp39"}},
)
