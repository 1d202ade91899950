"""Downloads a Whisper model and leaves a CTranslate2 copy in a folder, whole or not at all."""

import json
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from filelock import FileLock
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer

Tensors = Callable[[str], np.ndarray]
FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")


def install(repository: str, revision: str, megabytes: int, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / f".{folder.name}.lock"):
        if folder.is_dir():
            return
        print(f"Preparing the speech model in {folder} (once; a {megabytes} MB download).", file=sys.stderr)
        config, generation, tokenizer, weights = (
            Path(hf_hub_download(repository, name, revision=revision)) for name in FILES
        )
        with safe_open(weights, "numpy") as tensors:
            spec = _spec(json.loads(config.read_bytes()), lambda name: tensors.get_tensor(f"model.{name}"))
        _describe(spec, json.loads(generation.read_bytes()), Tokenizer.from_file(str(tokenizer)))
        spec.validate()
        spec.optimize(quantization="int8")
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".converting-") as scratch:
            (draft := Path(scratch, folder.name)).mkdir()
            spec.save(str(draft))
            shutil.copyfile(tokenizer, draft / "tokenizer.json")
            draft.rename(folder)


def _describe(spec: Any, generation: dict[str, Any], tokenizer: Tokenizer) -> None:
    spec.register_vocabulary([tokenizer.id_to_token(token) for token in range(tokenizer.get_vocab_size())])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())


def _spec(config: dict[str, Any], get: Tensors) -> Any:
    sides = ("encoder", "decoder")
    spec = WhisperSpec(
        *(config[f"{side}_{size}"] for side in sides for size in ("layers", "attention_heads"))
    )
    _linear(spec.encoder.conv1, get, "encoder.conv1")
    _linear(spec.encoder.conv2, get, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = get("decoder.embed_tokens.weight")
    for side in sides:
        stack = getattr(spec, side)
        stack.position_encodings.encodings = get(f"{side}.embed_positions.weight")
        _norm(stack.layer_norm, get, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            _layer(layer, get, f"{side}.layers.{number}")
    return spec


def _layer(layer: Any, get: Tensors, name: str) -> None:
    _attention(layer.self_attention, get, f"{name}.self_attn", ("qkv", "o"))
    if name.startswith("decoder"):
        _attention(layer.attention, get, f"{name}.encoder_attn", ("q", "kv", "o"))
    _linear(layer.ffn.linear_0, get, f"{name}.fc1")
    _linear(layer.ffn.linear_1, get, f"{name}.fc2")
    _norm(layer.ffn.layer_norm, get, f"{name}.final_layer_norm")


def _attention(attention: Any, get: Tensors, name: str, groups: tuple[str, ...]) -> None:
    """CTranslate2 fuses the projections that read the same input. Whisper's keys have no bias."""
    weights = {part[0]: get(f"{name}.{part}_proj.weight") for part in ("q", "k", "v", "out")}
    biases = {part[0]: get(f"{name}.{part}_proj.bias") for part in ("q", "v", "out")}
    biases["k"] = np.zeros_like(biases["q"])
    for linear, group in zip(attention.linear, groups, strict=True):
        linear.weight = np.concatenate([weights[part] for part in group])
        linear.bias = np.concatenate([biases[part] for part in group])
    _norm(attention.layer_norm, get, f"{name}_layer_norm")


def _linear(spec: Any, get: Tensors, name: str) -> None:
    spec.weight = get(f"{name}.weight")
    spec.bias = get(f"{name}.bias")


def _norm(spec: Any, get: Tensors, name: str) -> None:
    spec.gamma = get(f"{name}.weight")
    spec.beta = get(f"{name}.bias")
