"""`python -m askforms`."""

from askforms.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
