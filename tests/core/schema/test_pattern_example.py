import pytest

from askforms.core.schema.pattern_example import example_for


@pytest.mark.parametrize(
    ("pattern", "example"),
    [
        (r"^\d{5}$", "12345"),
        (r"^\d{5}(-\d{4})?$", "12345"),
        ("^[a-z0-9-]+$", "abc"),
        (r"^(?:v|V)\d+\.\d{1,2}$", "v123.12"),
        ("^#[0-9a-fA-F]{6}$", "#abcdef"),
        (r"^\+?[0-9 ]{8,}$", "12345678"),
        ("^(cat|dog)s$", "cats"),
        (r"^(?=.*\d)(?=.*[A-Z]).{8,}$", None),
        (r"^(\w)\1$", None),
        ("^a{9999}$", None),
        ("^(((a{99}){99}){99}){99}$", None),
        (r"^\s+$", None),
    ],
)
def test_an_example_fits_its_pattern_or_there_is_none(pattern, example):
    assert example_for(pattern) == example


def test_an_example_keeps_to_the_lengths():
    assert example_for("^[a-z]+$", 6, 9) == "abcdef"
    assert example_for("^[a-z]+$", 1, 2) == "a"
