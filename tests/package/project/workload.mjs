/** Calls each family of kernels, on more values than a vector holds. The result is JSON. */
export function workload(tensorcut) {
  const { bucketize, concat, dynamicPartition, quantiles, split, summary, tiling } = tensorcut;
  const values = Float32Array.from({ length: 1000 }, (_, index) => (index * 7) % 1000);
  const boundaries = quantiles(values, 4);
  const quarters = dynamicPartition(values, bucketize(values, boundaries), 4);
  const columns = split({ data: values, shape: [250, 4] }, 4, 1);

  const plan = tiling([1000], { tileShape: [300], overlap: 50 });
  const assembler = plan.assembler({ blend: 'linear' });
  for (const { index, tensor } of plan.tiles(Int16Array.from(values))) assembler.add(index, tensor);

  const isUnchanged = ({ data }) => values.every((value, index) => value === data[index]);
  return {
    boundaries: tensorcut.toArray(boundaries),
    sums: quarters.map((quarter) => summary(quarter).sum),
    secondColumn: Array.from(columns[1].data.subarray(0, 3)),
    rejoined: isUnchanged(concat(columns, 1)),
    blended: isUnchanged(assembler.finish()),
  };
}
