"""The drawings and explorers of single lessons, a module to a lesson. They build on `classifierlab.plots`."""
