"""What `ui.embed` needs of IPython and ipywidgets."""
