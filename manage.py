#!/usr/bin/env python
from gridlock.cli import main

if __name__ == "__main__":
    main()
