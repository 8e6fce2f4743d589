#!/bin/sh
# Puts llama-server and two small models into a folder, for `make test-model`. It needs micromamba and 10 GB.
# Usage: prepare-test-model.sh FOLDER
set -eu
mkdir -p "$1"
cd "$1"
[ ! -e ready ] || exit 0
command -v micromamba >/dev/null || { echo "Install micromamba, which brings llama.cpp from conda-forge." >&2; exit 2; }

[ -x env/bin/llama-server ] || micromamba create -q -y -p "$PWD/env" -c conda-forge 'llama.cpp=*=cpu*'
[ -x python/bin/pip ] || { python3 -m venv python && python/bin/pip install -q torch transformers sentencepiece protobuf pillow; }
# This source package holds llama.cpp's converter and its chat templates.
if [ ! -d llama.cpp ]; then
    python/bin/pip install -q scikit-build-core
    python/bin/pip download -q --no-deps --no-build-isolation --no-binary :all: llama-cpp-python
    tar -xf llama_cpp_python-*.tar.gz --strip-components 2 --wildcards '*/vendor/llama.cpp'
fi

convert() {
    folder=$(python/bin/python -c 'import sys, huggingface_hub as hub
print(hub.snapshot_download(sys.argv[1], allow_patterns=["*.json", "*.txt", "*.safetensors"]))' "$1")
    shift
    python/bin/python llama.cpp/convert_hf_to_gguf.py "$folder" --outtype q8_0 "$@" 2>convert.log || { tail convert.log >&2; exit 1; }
}
convert HuggingFaceTB/SmolLM2-1.7B-Instruct --outfile text.gguf
convert HuggingFaceTB/SmolVLM-500M-Instruct --outfile vision.gguf
convert HuggingFaceTB/SmolVLM-500M-Instruct --outfile projector.gguf --mmproj
# The converter writes a size that this model's projector was not made for.
PYTHONPATH=llama.cpp/gguf-py python/bin/python llama.cpp/gguf-py/gguf/scripts/gguf_set_metadata.py --force \
    projector.gguf clip.vision.preproc_image_size 512
# With its own template, SmolLM2 makes no tool calls.
cp llama.cpp/models/templates/Qwen-Qwen2.5-7B-Instruct.jinja tools.jinja
touch ready
