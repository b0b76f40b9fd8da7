#!/bin/sh
# Open this file. It installs the course with no network, and opens the first lesson.
cd "$(dirname "$0")" || exit 1
if [ ! -f wheels/contents.json ]; then
  echo "This file needs the whole of its folder."
  exit 1
fi
install="-B -m tcnn_tools.publishing.installing"
# The last Python that will do is taken. If none will, python3 says why.
python=python3
for candidate in python3.11 python3.12 python3.13 python3.14; do
  if $candidate $install --would-do >/dev/null 2>&1; then python=$candidate; fi
done
$python $install && exec "$HOME/tcnn/open-course.command" "$@"
