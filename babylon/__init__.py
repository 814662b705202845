"""The Django project: settings, the command line, the web server, backups and the demos."""
