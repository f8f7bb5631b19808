"""What threads.js does, on Apache Spark: spark-submit fit/spark.py OUT_FOLDER SHARD.arrow...

Every executor needs Node on its PATH, and this folder, the shards and OUT_FOLDER at the same paths
as the driver. Spark moves only shard paths and analyzer states.
"""

import json
import shlex
import subprocess
import sys
from pathlib import Path

from pyspark import SparkContext

if len(sys.argv) < 3:
    sys.exit(__doc__)
folder, *paths = (str(Path(argument).resolve()) for argument in sys.argv[1:])


def node_task(step):
    return ["node", str(Path(__file__).resolve().with_name("spark-task.js")), step, folder]


with SparkContext(appName="tensorcut-fit") as spark:
    lines = [json.dumps({"index": index, "path": path}) for index, path in enumerate(paths)]
    shards = spark.parallelize(lines, len(lines))

    states = shards.pipe(shlex.join(node_task("fit")), checkCode=True).collect()
    subprocess.run(node_task("merge"), input="\n".join(states), encoding="utf-8", check=True)
    shards.pipe(shlex.join(node_task("apply")), checkCode=True).count()
