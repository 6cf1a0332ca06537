"""The parts of `read_table`: a module for each format, and the steps that the formats share."""
