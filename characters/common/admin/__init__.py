"""The admin site, and the classes that limit its pages to one campaign."""
