"""Times native TensorFlow, NumPy and pandas, on one thread, on the cases that run.js sends.

Each line of input names a job file; each line of output holds its times in milliseconds.
Inputs are already tensors when the clock starts, and results stay tensors.
"""

import json
import os
import sys
import time

os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
import pandas as pd
import tensorflow as tf

tf.config.threading.set_intra_op_parallelism_threads(1)
tf.config.threading.set_inter_op_parallelism_threads(1)

# A slow contender stops after this many rounds and this much time. A first round may compile.
ENOUGH_ROUNDS, ENOUGH_MS = 3, 600


def numpy_partition(data, ids, parts):
    if parts == 2:
        return [np.compress(ids == part, data, axis=0) for part in range(2)]
    # A stable sort of narrow integers is a radix sort.
    order = np.argsort(ids.astype(np.min_scalar_type(parts - 1)), kind="stable")
    ends = np.cumsum(np.bincount(ids, minlength=parts))
    return np.split(np.take(data, order, axis=0), ends[:-1])


def numpy_stitch(indices, data):
    result = np.zeros(max(piece.max() for piece in indices) + 1, data[0].dtype)
    for piece, values in zip(indices, data):
        result[piece] = values
    return result


def numpy_split(value, sizes, axis):
    return [part.copy() for part in np.split(value, np.cumsum(sizes)[:-1], axis)]


def numpy_split_grid(value, counts, _options):
    return [tile.copy() for band in np.vsplit(value, counts[0]) for tile in np.hsplit(band, counts[1])]


def numpy_concat_grid(tiles, counts, _options):
    return np.block([tiles[start : start + counts[1]] for start in range(0, len(tiles), counts[1])])


def numpy_summary(values):
    """Gives count, max, mean, min, missing, sum and variance: our keys in alphabetical order."""
    missing = np.count_nonzero(np.isnan(values))
    kept = values[~np.isnan(values)] if missing else values
    total = kept.sum(dtype=np.float64)
    variance = kept.var(dtype=np.float64)
    return [kept.size, kept.max(), total / kept.size, kept.min(), missing, total, variance]


def numpy_quantiles(values, buckets):
    # NumPy's vectorized sort is quicker than np.partition with this many ranks.
    return np.sort(values)[np.arange(1, buckets) * values.size // buckets]


def numpy_histogram(values, boundaries):
    counts, _ = np.histogram(values, np.concatenate([[-np.inf], boundaries, [np.inf]], dtype=values.dtype))
    return [counts, values.size - counts.sum()]


def pandas_group_summary(keys, values):
    """Gives the same statistics as numpy_summary for each key, in ascending order of key."""
    groups = pd.Series(values, copy=False).groupby(keys)
    count, total = groups.count(), groups.sum()
    return [count, groups.max(), total / count, groups.min(), groups.size() - count, total, groups.var(ddof=0)]


@tf.function(jit_compile=True)
def tensorflow_split_grid(value, counts, _options):
    return tf.raw_ops.XlaSplitND(input=value, N=counts[0] * counts[1], num_splits=counts)


@tf.function(jit_compile=True)
def tensorflow_concat_grid(tiles, counts, _options):
    return tf.raw_ops.XlaConcatND(inputs=tiles, num_concats=counts)


def tensorflow_bucketize(values, boundaries):
    return tf.raw_ops.Bucketize(input=values, boundaries=boundaries.numpy().tolist())


TENSORFLOW = {
    "bucketize": tensorflow_bucketize,
    "partition": tf.dynamic_partition,
    "stitch": tf.dynamic_stitch,
    "split": tf.split,
    "concat": tf.concat,
    "split_grid": tensorflow_split_grid,
    "concat_grid": tensorflow_concat_grid,
}

NUMPY = {
    "bucketize": lambda values, boundaries: np.searchsorted(boundaries, values, side="right"),
    "partition": numpy_partition,
    "stitch": numpy_stitch,
    "split": numpy_split,
    "concat": np.concatenate,
    "split_grid": numpy_split_grid,
    "concat_grid": numpy_concat_grid,
    "summary": numpy_summary,
    "quantiles": numpy_quantiles,
    "histogram": numpy_histogram,
}

PANDAS = {"group_summary": pandas_group_summary}


def load_arrays(item):
    if "file" in item:
        return np.fromfile(item["file"], item["dtype"])
    return item["data"].reshape(item["shape"]) if "data" in item else item


def to_tensors(item):
    if isinstance(item, list):
        return [to_tensors(part) for part in item]
    return tf.constant(item) if isinstance(item, np.ndarray) else item


def check(name, answer, job):
    for theirs, ours in zip(tf.nest.flatten(answer), job["expected"], strict=True):
        theirs = np.ravel(theirs)
        if theirs.size != ours.size or not np.allclose(theirs, ours, 0, job["tolerance"]):
            raise ValueError(f"{name} gives another answer than ours")


def measure(job, rounds):
    operation, args = job["operation"], job["args"]
    contenders = {}
    if operation in NUMPY:
        contenders["NumPy"] = (NUMPY[operation], args)
    if operation in PANDAS:
        contenders["pandas"] = (PANDAS[operation], args)
    if operation in TENSORFLOW:
        contenders["native TensorFlow"] = (TENSORFLOW[operation], to_tensors(args))

    times = {name: [] for name in contenders}
    for round_index in range(rounds):
        for name, (call, call_args) in contenders.items():
            if round_index >= ENOUGH_ROUNDS and sum(times[name]) >= ENOUGH_MS:
                continue
            start = time.perf_counter()
            answer = call(*call_args)
            times[name].append(1000 * (time.perf_counter() - start))
            if round_index == 0:
                check(name, answer, job)
            del answer
    return times


def reply(value):
    print(json.dumps(value), flush=True)


reply(f"TensorFlow {tf.__version__}, NumPy {np.__version__}, pandas {pd.__version__}")
for line in sys.stdin:
    request = json.loads(line)
    with open(request["job"], encoding="utf-8") as file:
        job = json.load(file, object_hook=load_arrays)
    try:
        reply({"times": measure(job, request["rounds"])})
    except ValueError as error:
        reply({"error": str(error)})
