#!/bin/sh
# A GTP engine that names no dead stone. The folder $1 says how it fails:
# with the file "mortal" it answers once and then dies for good, and with "fussy" it crashes on a komi of 13.
while read -r command argument; do
  [ "$command" = komi ] && komi=$argument
  if [ "$command" = final_status_list ]; then
    if [ -e "$1/dead" ] || { [ -e "$1/fussy" ] && [ "$komi" = 13 ]; }; then
      echo "out of luck" >&2
      exit 1
    fi
    [ -e "$1/mortal" ] && : >"$1/dead"
  fi
  printf '=\n\n'
done
