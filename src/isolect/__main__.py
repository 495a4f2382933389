import sys

from isolect.cli import main

sys.exit(main())
