import numpy as np

from language.screen.model import WEIGHTS
from language.training.examples import read_examples
from language.training.fit import train

examples = read_examples()
print(f"Training on {len(examples)} examples and their variants. This takes about 20 minutes.", flush=True)
np.savez_compressed(WEIGHTS, allow_pickle=False, **train(examples))
print(f"Wrote {WEIGHTS}.")
