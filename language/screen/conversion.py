"""Downloads the encoder and converts it to a small int8 ONNX copy. `encoder` runs it as a child process."""

import json
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from huggingface_hub import hf_hub_download
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper
from safetensors import safe_open

Tensors = Callable[[str], np.ndarray]
FUSED = "com.microsoft"


def _quantise(matrix: np.ndarray, *, axis: int, limit: int) -> tuple[np.ndarray, np.ndarray]:
    scale = np.maximum(np.abs(matrix).max(axis=axis, keepdims=True), 1e-8) / limit
    return np.rint(matrix / scale).astype(np.int8), scale.astype(np.float32)


class _Builder:
    def __init__(self, tensors: Tensors, config: dict[str, Any]) -> None:
        self.tensors = tensors
        self.config = config
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def constant(self, value: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def dense(self, x: str, name: str) -> str:
        # Seven bits, because eight overflow on processors without VNNI and would change the decisions there.
        weight, scale = _quantise(self.tensors(f"{name}.weight").T, axis=0, limit=63)
        bias = self.tensors(f"{name}.bias")
        return self.op("DynamicQuantizeMatMul", x, weight, scale[0], "", bias, domain=FUSED)

    def add_and_norm(self, x: str, other: str, name: str) -> str:
        weight, bias = (self.tensors(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        total = self.op("Add", x, other)
        return self.op("LayerNormalization", total, weight, bias, epsilon=self.config["layer_norm_eps"])

    def embed(self) -> str:
        table, scale = _quantise(self.tensors("embeddings.word_embeddings.weight"), axis=1, limit=127)
        rows = self.op("Cast", self.op("Gather", table, "ids"), to=TensorProto.FLOAT)
        words = self.op("Mul", rows, self.op("Gather", scale, "ids"))
        places = self.tensors("embeddings.position_embeddings.weight")
        places = places + self.tensors("embeddings.token_type_embeddings.weight")[0]
        used = self.op("Slice", places, np.array([0], np.int64), self.op("Shape", "ids", start=1))
        return self.add_and_norm(words, used, "embeddings")

    def layer(self, x: str, name: str) -> str:
        parts = [self.dense(x, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        mixed = self.op(
            "MultiHeadAttention", *parts, num_heads=self.config["num_attention_heads"], domain=FUSED
        )
        x = self.add_and_norm(
            self.dense(mixed, f"{name}.attention.output.dense"), x, f"{name}.attention.output"
        )
        inner = self.op("Gelu", self.dense(x, f"{name}.intermediate.dense"), domain=FUSED)
        return self.add_and_norm(self.dense(inner, f"{name}.output.dense"), x, f"{name}.output")


def bert_graph(tensors: Tensors, config: dict[str, Any]) -> ModelProto:
    builder = _Builder(tensors, config)
    states = [builder.embed()]
    for index in range(config["num_hidden_layers"]):
        states.append(builder.layer(states[-1], f"encoder.layer.{index}"))
    output = builder.op("Concat", states[len(states) // 2], states[-1], axis=2)
    graph = helper.make_graph(
        builder.nodes,
        "encoder",
        [helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, "tokens", 2 * config["hidden_size"]])],
        builder.constants,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8)


def install(repository: str, revision: str, tokenizer_file: str, folder: Path) -> None:
    """Leaves the converted copy in the folder, whole or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / f".{folder.name}.lock"):
        if folder.is_dir():
            return
        print(f"Downloading {repository} and converting it into {folder} (once).", file=sys.stderr)
        config, tokenizer, weights = (
            Path(hf_hub_download(repository, name, revision=revision))
            for name in ("config.json", tokenizer_file, "model.safetensors")
        )
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".converting-") as scratch:
            draft = Path(scratch, folder.name)
            draft.mkdir()
            shutil.copyfile(tokenizer, draft / tokenizer_file)
            with safe_open(weights, "numpy") as tensors:
                model = bert_graph(tensors.get_tensor, json.loads(config.read_bytes()))
            (draft / "model.onnx").write_bytes(model.SerializeToString())
            draft.rename(folder)


if __name__ == "__main__":
    repository, revision, tokenizer_file, folder = sys.argv[1:]
    try:
        install(repository, revision, tokenizer_file, Path(folder))
    except Exception as error:  # the hub client, safetensors and onnx share no base class
        print(error)
        sys.exit(1)
