"""python -m khgame"""

from khgame.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
