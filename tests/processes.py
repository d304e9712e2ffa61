"""Running a script in a Python process of its own."""

import subprocess
import sys
import textwrap


def run_python(source):
    """Run a script in which `status(name)` gives a figure of /proc/self/status in MB."""
    prelude = """
        import re
        from mastermind import *
        def status(name):
            return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
    """
    command = [sys.executable, "-c", textwrap.dedent(prelude) + textwrap.dedent(source)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.split()
