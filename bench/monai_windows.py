"""Times MONAI on one CPU thread, on the case "mapTiles, gaussian blend of float32 chw".

MONAI needs an environment of its own, so this runs apart from native.py:

    micromamba create -n monai -c conda-forge python=3.11 monai pytorch-cpu
    micromamba run -n monai python bench/monai_windows.py
"""

import timeit

import monai
import torch
from monai.inferers import sliding_window_inference

SIDE, TILE, OVERLAP, ROUNDS = 4096, 256, 32, 5

torch.set_num_threads(1)
image = torch.rand(1, 3, SIDE, SIDE)


def run():
    # MONAI weighs the model's result in place, so the model gives a copy of its window.
    return sliding_window_inference(image, TILE, 1, torch.clone, overlap=OVERLAP / TILE, mode="gaussian")


with torch.inference_mode():
    torch.testing.assert_close(run(), image)
    best = min(timeit.repeat(run, number=1, repeat=ROUNDS))
print(f"MONAI {monai.__version__}, PyTorch {torch.__version__}: {1000 * best:.0f} ms")
