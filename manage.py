#!/usr/bin/env python
"""The `fireside` command, for a checkout."""

from hub.config.cli import main

if __name__ == "__main__":
    main()
