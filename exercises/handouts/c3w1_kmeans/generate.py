"""The clusters and the painting of ex7."""

from exercises.handouts.ex7.generate import cluster_files

files = cluster_files
