import io

import numpy as np
import pytest
from PIL import Image

from askforms.authoring.values.pictures import png_of
from askforms.core import v1


def shown(image):
    return list(Image.open(io.BytesIO(png_of(image).content)).convert("L").tobytes())


@pytest.mark.parametrize(
    ("levels", "dtype"),
    [
        ([0, 0.2, 1], "float32"),
        ([1e-9, 2e-9, 6e-9], "float64"),
        ([-3e38, -1.8e38, 3e38], "float32"),
        ([-1000, -400, 2000], "int32"),
        ([0, 1, 5], "int32"),
        ([2**30, 2**30 + 1, 2**30 + 5], "int32"),
        ([0, 819, 4095], "<u2"),
        ([0, 819, 4095], ">u2"),
        ([0, 13107, 65535], "<u2"),
    ],
)
def test_an_image_of_any_depth_runs_from_black_to_white(levels, dtype):
    assert shown(Image.fromarray(np.array([levels], dtype))) == [0, 51, 255]


@pytest.mark.parametrize("mode", ["I;16L", "I;16N"])
def test_so_does_any_byte_order(mode):
    assert shown(Image.frombytes(mode, (3, 1), np.uint16([0, 819, 4095]).tobytes())) == [0, 51, 255]


def test_nan_and_infinity_do_not_flatten_the_rest():
    levels = np.float32([[np.nan, 0, 0.2, 1, np.inf, -np.inf]])
    assert shown(Image.fromarray(levels)) == [0, 0, 51, 255, 255, 0]


@pytest.mark.parametrize(("level", "grey"), [(0, 0), (0.2, 51), (900, 255), (np.nan, 0)])
def test_an_image_of_one_level_is_shown(level, grey):
    assert shown(Image.new("F", (1, 1), level)) == [grey]


def test_bytes_keep_their_levels_and_so_does_the_form_that_version_1_hashed():
    assert shown(Image.fromarray(np.uint8([[10, 20]]))) == [10, 20]
    with v1.compiling():
        assert shown(Image.fromarray(np.float32([[10, 20]]))) == [10, 20]
