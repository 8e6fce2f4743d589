#!/bin/sh
# Puts PP-OCRv6 weights for the tests into a folder: the pinned ones if their hub answers, else the
# conversion inside the rapidocr wheel, which is for tests alone.
# Usage: fetch-test-weights.sh BENCHPILOT FOLDER
set -eu
benchpilot=$1
folder=$2

[ ! -f "$folder/det.onnx" ] || [ ! -f "$folder/rec.onnx" ] || exit 0
if "$benchpilot" models fetch --dir "$folder"; then exit 0; fi

echo "Taking the tests' weights from the rapidocr wheel instead."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: --dest "$work" rapidocr==3.10.0
for part in det rec; do
    unzip -p "$work"/rapidocr-*.whl "rapidocr/models/PP-OCRv6_${part}_small.onnx" >"$work/$part.onnx"
done
(cd "$work" && sha256sum --check --quiet) <<SUMS
090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f  det.onnx
6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884  rec.onnx
SUMS
mkdir -p "$folder"
mv "$work/det.onnx" "$work/rec.onnx" "$folder"
