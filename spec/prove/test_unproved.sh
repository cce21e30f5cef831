#!/bin/bash
# After a proof has failed, says whether the library's unit tests fail too.
#
#   test_unproved.sh LOGS PROGRAM...
set -euo pipefail

logs=$1
shift
if [ $# = 0 ]; then
    echo 'untested  the unit tests need the Check library, so they did not run' >&2
    exit
fi

mkdir -p "$logs"
failed=()
for program; do
    log=$logs/${program//\//-}.log
    "./$program" >"$log" 2>&1 || failed+=("$log")
done

if [ ${#failed[@]} = 0 ]; then
    echo "tested  all $# unit test programs pass. The code may be right and the proof lost," \
        'or wrong where no test looks.'
else
    echo "tested  ${#failed[@]} of $# unit test programs fail too, so look at the code first:"
    printf '        %s\n' "${failed[@]}"
fi >&2
