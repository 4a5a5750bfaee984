"""Usage: mend-kernel.py PLUGIN. Changes two lines of the OpenCL source that SNEEDIF's library holds as text."""

import sys
from pathlib import Path

CHANGES = [
    # llvmpipe does not inline a large function, and then crashes on its image argument. A card's driver inlines all.
    (b"static FLOAT_TYPE8 predict(", b"static __attribute__((always_inline)) FLOAT_TYPE8 predict("),
    # With pscrn=0 this compiles a function that is never called and returns nothing, which -Werror refuses.
    (b"#if !(USE_OLD_PSCRN || USE_NEW_PSCRN)", b"#if 0"),
]

plugin = Path(sys.argv[1])
library = plugin.read_bytes()
(source,) = (text for text in library.split(b"\0") if b"__kernel " in text)
# The text must keep its length, so indentation makes room.
mended = source.replace(b"\n    ", b"\n")
for old, new in CHANGES:
    if mended.count(old) != 1:
        sys.exit(f"{plugin} does not hold `{old.decode()}` once: this is another release of SNEEDIF")
    mended = mended.replace(old, new)
plugin.write_bytes(library.replace(source, mended.ljust(len(source))))
