#!/bin/sh
# Ends in the way that the name it is called by says.
case "${0##*/}" in
passes) printf '[%s]' "$@"; printf '\036{"name":"copy","value":%s.5,"unit":"GB/s"}\n' "$CUDA_SAMPLES_RECORDS" >&2 ;;
gpu_diagnose) echo "$CUDA_SAMPLES_COMMIT $*" ;;
fails) printf '<wrong> & \033[31mred\n' >&2; exit 1 ;;
waives) echo 'WAIVED: it needs two GPUs'; exit 2 ;;
hangs) echo $$ >hanging; ( (sleep 3; touch outlived) & wait) & wait; sleep 60 ;;
crashes) kill -KILL $$ ;;
esac
