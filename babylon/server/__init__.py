"""What the web server does around the views of `characters` and `resolution`."""
