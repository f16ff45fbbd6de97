"""Run the command line as `python -m conspectus`."""

from conspectus.cli import main

main()
