"""The network, its training, and its ONNX file."""

from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

BATCH = 128
HIDDEN = 192
# Channels out, kernel, stride, and whether the picture is then halved.
CONVOLUTIONS = [(24, 5, 2, False), (32, 3, 1, True), (56, 3, 1, False), (56, 3, 1, True), (64, 3, 1, False)]


def build(classes: int) -> Any:
    layers, channels = [], 2
    for out, kernel, stride, is_pooled in CONVOLUTIONS:
        layers += [nn.Conv2d(channels, out, kernel, stride, kernel // 2, bias=False)]
        layers += [nn.MaxPool2d(2)] * is_pooled + [nn.BatchNorm2d(out), nn.ReLU()]
        channels = out
    head = [nn.Flatten(), nn.Linear(channels * 16, HIDDEN), nn.ReLU(), nn.Dropout(0.15), nn.Linear(HIDDEN, classes)]
    return nn.Sequential(*layers, *head).to(memory_format=torch.channels_last)


def train(model: Any, patches: Any, labels: Any, epochs: int, rate: float) -> None:
    steps = len(labels) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=epochs * steps, pct_start=0.15)
    for epoch in range(epochs):
        right = 0
        for batch in torch.randperm(len(labels))[: steps * BATCH].split(BATCH):
            inputs = patches[batch].float() / 127
            # A dark theme is a light one upside down.
            inputs[:, 1] *= torch.randint(0, 2, (BATCH, 1, 1)) * 2 - 1
            scores = model(inputs.contiguous(memory_format=torch.channels_last))
            optimiser.zero_grad()
            nn.functional.cross_entropy(scores, labels[batch], label_smoothing=0.01).backward()
            optimiser.step()
            schedule.step()
            right += int((scores.argmax(1) == labels[batch]).sum())
        print(f"epoch {epoch + 1}: {right / (steps * BATCH):.1%} of the training patches are right", flush=True)


def load(model: Any, path: Path) -> None:
    """Takes the weights of a file that `save` has written."""
    own = [tensor for name, tensor in model.state_dict().items() if not name.endswith("num_batches_tracked")]
    for tensor, saved in zip(own, onnx.load(path).graph.initializer, strict=True):
        tensor.copy_(torch.tensor(numpy_helper.to_array(saved)))


def save(model: Any, classes: list[str], path: Path) -> None:
    nodes: list[Any] = []
    weights: list[Any] = []

    def add(operator: str, *tensors: Any, **attributes: Any) -> None:
        names = [f"weight{len(weights) + index}" for index in range(len(tensors))]
        weights.extend(
            numpy_helper.from_array(own.detach().contiguous().numpy(), name) for own, name in zip(tensors, names)
        )
        nodes.append(
            helper.make_node(operator, [f"value{len(nodes)}", *names], [f"value{len(nodes) + 1}"], **attributes)
        )

    for layer in model:
        if isinstance(layer, nn.Conv2d):
            add("Conv", layer.weight, kernel_shape=layer.kernel_size, strides=layer.stride, pads=layer.padding * 2)
        elif isinstance(layer, nn.BatchNorm2d):
            add("BatchNormalization", layer.weight, layer.bias, layer.running_mean, layer.running_var)
        elif isinstance(layer, nn.MaxPool2d):
            add("MaxPool", kernel_shape=[2, 2], strides=[2, 2])
        elif isinstance(layer, nn.Linear):
            add("Gemm", layer.weight, layer.bias, transB=1)
        elif not isinstance(layer, nn.Dropout):
            add("Relu" if isinstance(layer, nn.ReLU) else "Flatten")
    add("Softmax")
    patches = helper.make_tensor_value_info("value0", onnx.TensorProto.FLOAT, ["count", 2, 32, 32])
    scores = helper.make_tensor_value_info(f"value{len(nodes)}", onnx.TensorProto.FLOAT, ["count", len(classes)])
    graph = helper.make_graph(nodes, "glyphs", [patches], [scores], weights)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), path)
    path.with_suffix(".txt").write_text("".join(f"{name}\n" for name in classes))
