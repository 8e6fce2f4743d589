"""Two themes of Bootswatch that are far from Bootstrap's own look."""

from dataclasses import replace

from .bootstrap import BOOTSTRAP

BRITE = replace(BOOTSTRAP, stylesheets=[("bootswatch", "dist/brite/bootstrap.min.css")])
GLASS = replace(BOOTSTRAP, stylesheets=[("bootswatch", "dist/quartz/bootstrap.min.css")])
