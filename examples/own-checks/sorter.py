"""An example agent. It sorts as text, so it gets numbers wrong."""

import re
import sys
from pathlib import Path

source = re.search(r"\w+\.txt", sys.stdin.read())[0]
Path("sorted.txt").write_text("\n".join(sorted(Path(source).read_text().split())))
print("I wrote sorted.txt.")
