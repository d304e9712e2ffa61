"""The macOS version that setup.py builds for. The build tools are mocked, so nothing compiles."""

import os
import re
import runpy
import sys
import sysconfig
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).parents[2]
TARGET = "MACOSX_DEPLOYMENT_TARGET"


def macos_target(platform, configured=None, **environment):
    """Run setup.py and return the target that it sets. `configured` is Python's own target."""
    names = re.findall(
        r"^from ((?:babel|Cython|setuptools)\S*)", (ROOT / "setup.py").read_text(), re.M
    )
    tools = {name: mock.Mock(build_ext=object, build_py=object) for name in names}
    with (
        mock.patch.dict(sys.modules, tools),
        mock.patch.dict(os.environ, environment, clear=True),
        mock.patch.object(sysconfig, "get_config_var", {TARGET: configured}.get),
        mock.patch.object(sys, "platform", platform),
    ):
        runpy.run_path(str(ROOT / "setup.py"))
        return os.environ.get(TARGET)


def test_macos_is_targeted_late_enough_for_aligned_new():
    assert macos_target("darwin", "10.9") == "10.14"
    assert macos_target("darwin", 14) == "14"
    assert macos_target("darwin", "10.9", **{TARGET: "11.0"}) == "11.0"
    assert macos_target("linux") is None
