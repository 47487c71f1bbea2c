"""Fits one forest with CatBoost. Usage: fit.py FOLDER WIDTH TREES DEPTH. train.js writes the input and packs the output."""
import sys

import numpy
from catboost import CatBoostClassifier

folder, (width, trees, depth) = sys.argv[1], map(int, sys.argv[2:])
rows = numpy.fromfile(f"{folder}/rows", numpy.uint8).reshape(-1, width).astype(numpy.float32)
shares, weights = (numpy.fromfile(f"{folder}/{name}", numpy.float32) for name in ("shares", "weights"))
model = CatBoostClassifier(
    loss_function="CrossEntropy", iterations=trees, depth=depth, learning_rate=14 / trees, l2_leaf_reg=600,
    border_count=48, rsm=0.3, random_seed=1, verbose=False, allow_writing_files=False,
)
model.fit(rows, shares, sample_weight=weights / weights.mean())
model.save_model(f"{folder}/forest.json", format="json")
