#!/bin/sh
# Exports yesterday's orders from the practice site, and prints the file's path.
set -eu
errand() { "$NODE" "$ERRAND_BIN" "$@" --space export; }
ref_of() { grep -o "@[0-9]* $1" | cut -d ' ' -f 1; }

page=$(errand navigate "$1/orders")
errand select "$(echo "$page" | ref_of '\[select\] "Period"')" Yesterday >/dev/null
dialog=$(errand click "$(echo "$page" | ref_of '\[button\] "Export CSV"')")
errand click "$(echo "$dialog" | ref_of '\[button\] "Export"')" | grep -o '/.*\.csv'
