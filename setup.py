"""Compiles the core and the message catalogs. Everything else is in pyproject.toml."""

import os
import sys
import sysconfig
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

NATIVE = Path("mastermind/_native")
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")
OLDEST_MACOS = "10.14"  # python.org's builds target 10.9, whose C++ library lacks aligned `new`

# Without this macro, MSVC's std::mutex crashes if another package has loaded an older C++ runtime.
MACROS: list[tuple[str, str | None]] = [("_DISABLE_CONSTEXPR_MUTEX_CONSTRUCTOR", None)]
if STABLE_ABI:
    MACROS.append(("Py_LIMITED_API", "0x030B0000"))


def raise_macos_target() -> None:
    """Set the macOS deployment target to OLDEST_MACOS, unless a later one is configured."""
    name = "MACOSX_DEPLOYMENT_TARGET"
    target = os.environ.get(name) or str(sysconfig.get_config_var(name) or OLDEST_MACOS)
    os.environ[name] = max(target, OLDEST_MACOS, key=lambda text: [*map(int, text.split("."))])


def translation_units() -> list[str]:
    """Return the C++ files to compile.

    Most of a small file's time goes to its headers, so each folder is compiled as a single file.
    The kernels stay apart, since each is for its own instruction set.
    """
    units = sorted(NATIVE.glob("simd/*.cpp"))
    for folder in sorted({path.parent for path in NATIVE.glob("*/*.cpp")} - {NATIVE / "simd"}):
        names = (f"{folder.name}/{path.name}" for path in sorted(folder.glob("*.cpp")))
        text = "".join(f'#include "{name}"\n' for name in names)
        units.append(unit := Path("build/native", f"{folder.name}.cpp"))
        if not unit.exists() or unit.read_text() != text:  # a newer file would force a new build
            unit.parent.mkdir(parents=True, exist_ok=True)
            unit.write_text(text)
    return [path.as_posix() for path in units]


def compile_on_all_cores(
    compile_files: Callable[..., list[str]], sources: list[str], **options: Any
) -> list[str]:
    """Compile up to four sources at a time; setuptools would compile them one by one."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        return list(pool.map(lambda source: compile_files([source], **options)[0], sources))


class BuildCore(build_ext):
    """Builds the extension with the flags that suit the compiler in use."""

    def build_extensions(self) -> None:
        if self.compiler.compiler_type == "msvc":
            compile_flags, link_flags = ["/std:c++17", "/O2", "/EHsc"], []
        else:
            compile_flags = ["-std=c++17", "-pthread", "-fvisibility=hidden"]
            link_flags = ["-pthread"]
            if "CXXFLAGS" not in os.environ:
                # A short loop that happens to cross a cache line can make a whole tree 15% slower.
                compile_flags += ["-O3", "-g0", "-falign-loops=32"]
            self.compiler.compile = partial(compile_on_all_cores, self.compiler.compile)
        for extension in self.extensions:
            extension.extra_compile_args = compile_flags
            extension.extra_link_args = link_flags
        super().build_extensions()


class BuildCatalogs(build_py):
    """Compiles each .po catalog to a .mo file before the package's files are copied."""

    def run(self) -> None:
        for source in Path("mastermind/locale").glob("*/LC_MESSAGES/*.po"):
            with source.open("rb") as po, source.with_suffix(".mo").open("wb") as mo:
                write_mo(mo, read_po(po, abort_invalid=True))
        # setuptools may have cached the list of data files before the .mo files existed.
        vars(self).pop("data_files", None)
        super().run()


if sys.platform == "darwin":
    raise_macos_target()

core = Extension(
    "mastermind._core",
    ["mastermind/_core.pyx", *translation_units()],
    depends=sorted(path.as_posix() for path in NATIVE.rglob("*.[ch]pp")),
    include_dirs=[NATIVE.as_posix()],
    language="c++",
    define_macros=MACROS,
    py_limited_api=STABLE_ABI,
)

setup(
    ext_modules=cythonize([core], build_dir="build/cython"),
    cmdclass={"build_ext": BuildCore, "build_py": BuildCatalogs},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if STABLE_ABI else {},
)
