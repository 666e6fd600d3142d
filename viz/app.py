"""What `panel serve viz/app.py` runs for each visitor."""

from lsqlab.viz.page.server import application

application().servable(title="lsqlab")
