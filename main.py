import sys

from mazeviz.cli import main
from mazeviz.usercode import CHILD_OPTION

if __name__ == "__main__":
    if sys.argv[1:] == [CHILD_OPTION]:
        from mazeviz.usercode import child

        child.main()
    raise SystemExit(main())
