"""What serves the pages of a form with `ui.live` parts."""
