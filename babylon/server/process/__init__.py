"""The server as a process: its sockets, its background jobs, and stopping it."""
