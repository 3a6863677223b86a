"""Logs: written with the standard library everywhere, and laid out here by structlog."""
