"""The API for props and bots. Within version 1, it only ever gains routes and fields."""
