"""Loading, reading and encoding tables."""
