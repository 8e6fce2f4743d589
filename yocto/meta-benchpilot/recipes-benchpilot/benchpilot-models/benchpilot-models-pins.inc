# Written by scripts/yocto-lists.py from src/cli/models/fetch.rs.

SRC_URI += "\
    https://huggingface.co/PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/b8f84f0b80c529de40b4fbb3544b84fa7233a513/inference.yml;name=rec-yml;downloadfilename=ab078671bb49f062-rec.yml;subdir=${BP} \
    https://huggingface.co/PaddlePaddle/PP-OCRv6_small_det_onnx/resolve/28fe5895c24fd108c19eb3e8479f4ab385fbfc62/inference.onnx;name=det-onnx;downloadfilename=d73e0058b7a8086b-det.onnx;subdir=${BP} \
    https://huggingface.co/PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/b8f84f0b80c529de40b4fbb3544b84fa7233a513/inference.onnx;name=rec-onnx;downloadfilename=5435fd747c9e0efe-rec.onnx;subdir=${BP} \
"

SRC_URI[rec-yml.sha256sum] = "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1"
SRC_URI[det-onnx.sha256sum] = "d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e"
SRC_URI[rec-onnx.sha256sum] = "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634"
