"""What the lessons are built from. Only `plot` imports Bokeh."""
