"""The web server behind `lsqlab serve` and `panel serve`."""
