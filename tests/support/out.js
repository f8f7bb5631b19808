/** Options that now and then hold an `out` full of noise, which must never show in the result. */
export const outFor = (draw, dtype, shape) =>
  dtype !== 'string' && draw.oneIn(4) ? { out: draw.noise(shape, dtype).data } : {};

/** Each side writes into its own `out`, so that neither sees the other's answer. */
export function withOwnOut(options) {
  const out = Object.getOwnPropertyDescriptor(options ?? {}, 'out')?.value;
  if (!(ArrayBuffer.isView(out) && out.length > 0)) return options;
  // Descriptors, so that getters among the options stay for the library to run.
  const own = { value: structuredClone(out), enumerable: true };
  return Object.create(Object.prototype, {
    ...Object.getOwnPropertyDescriptors(options),
    out: own,
  });
}
