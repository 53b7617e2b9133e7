import pytest

from support.kernels import ENDS
from support.matrix import leaving_no_trace, prepared_kernel


@pytest.fixture(scope="module", params=ENDS)
def kernel(request):
    """Colab's versions, the lowest, ipykernel 6 with today's widgets, and the newest of all."""
    with prepared_kernel(request.param) as front:
        yield front


@pytest.fixture
def front(kernel):
    with leaving_no_trace(kernel):
        yield kernel
