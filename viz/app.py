"""What `panel serve viz/app.py` runs for each visitor."""

from lsqlab.viz.server.site import application

application().servable(title="lsqlab")
