"""A campaign's settings and catalogues as one TOML file, from which another campaign can start."""
