"""The file formats of symbolic tables."""
