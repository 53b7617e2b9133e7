"""The functions of `askforms.ui`."""
