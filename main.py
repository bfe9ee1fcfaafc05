import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent / "app"))  # a clone plays without being installed
    from janken.cli import main

    raise SystemExit(main())
