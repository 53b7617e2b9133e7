import pytest

from support.kernels import EVERY
from support.matrix import EveryRelease, prepared_kernel


@pytest.fixture(scope="module", params=[version for version in EVERY if version.startswith("6.")])
def kernel(request):
    with prepared_kernel(request.param) as front:
        assert front.value("sys.modules['ipykernel'].__version__").startswith(request.param)
        yield front


class TestWaiting(EveryRelease):
    pass
