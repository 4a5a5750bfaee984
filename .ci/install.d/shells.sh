#!/bin/bash
# The shells in which the completion scripts are tested, and the programs that check and show the manual page.
set -euo pipefail
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends zsh fish mandoc man-db
