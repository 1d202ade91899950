"""`python -m evals.engine.audio.training.train FOLDER` writes sounds.npz from what `fetch.sh` gathered."""

import sys
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from evals.engine.audio import classifier
from evals.engine.audio.classifier import WEIGHTS
from evals.engine.audio.training import sources
from evals.engine.audio.training.scenes import scene

SCENES = 2000
RATES = (1e-3, 1e-3, 1e-3, 1e-3, 1e-3, 1e-3, 5e-4, 5e-4, 2e-4, 1e-4)


def examples(folder: Path) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(1)
    material = sources.load(folder, "training")
    rows = []
    labels = []
    for _ in range(SCENES):
        audio, truth, clear = scene(rng, material)
        # Neighbouring blocks say the same thing, so keep a sample, and every block in which a sound begins.
        rise = np.diff(classifier.levels(audio), prepend=0) > 8
        keep = clear & (truth[:, 1] | rise | (rng.random(len(truth)) < 0.25 + 0.3 * truth[:, 2]))
        rows.append(classifier.rows(audio)[keep])
        labels.append(truth[keep])
    return np.vstack(rows), np.vstack(labels).astype(int)


def main(folder: Path) -> None:
    rows, labels = examples(folder)
    network = MLPClassifier((160, 64), alpha=0.01, batch_size=256, random_state=np.random.RandomState(1))
    for rate in RATES:
        if optimizer := getattr(network, "_optimizer", None):
            optimizer.learning_rate_init = rate
        network.partial_fit(rows, labels, classes=range(labels.shape[1]))
        print(f"{len(rows):,} rows, loss {network.loss_:.3f}", flush=True)
    arrays = {f"w{n}": weights.astype(np.float16) for n, weights in enumerate(network.coefs_)}
    np.savez_compressed(WEIGHTS, **arrays, **{f"b{n}": bias for n, bias in enumerate(network.intercepts_)})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
