"""The course's figures and explorers: `style`, `plane`, `charts` and `explorer` are shared by all lessons."""
