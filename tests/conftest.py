import signal

import pytest
from hypothesis import HealthCheck, settings

from mastermind import _core

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the tests that send it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Under nohup, the commands that the tests start would inherit an ignored SIGHUP. A handler is not
# inherited, and this one still lets the tests outlive their terminal.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda _number, _frame: None)


@pytest.fixture(params=_core.kernel_names())
def kernel(request):
    """Run the test on each kernel that this processor has."""
    before = _core.kernel_name()
    assert _core.use_kernel(request.param)
    yield request.param
    _core.use_kernel(before)
