"""The lessons and their deliveries."""
