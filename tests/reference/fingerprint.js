// Fingerprint64 of FarmHash (Geoff Pike, Google), on bigints that are cut to 64 bits where it matters.
const [K0, K1, K2] = [0xc3a5c85c97cb3127n, 0xb492b66fbe98f273n, 0x9ae16a3b2f90404fn];

const cut = (value) => BigInt.asUintN(64, value);
const rotate = (value, bits) => cut((cut(value) >> bits) | (value << (64n - bits)));
const shiftMix = (value) => cut(value) ^ (cut(value) >> 47n);
const ofPair = (u, v, factor) => cut(shiftMix((v ^ shiftMix((u ^ v) * factor)) * factor) * factor);

function ofLong(size, word) {
  let [x, y] = [81n * K2 + word(0), 81n * K1 + 113n];
  let z = shiftMix(y * K2 + 113n) * K2;
  let [v, w] = [
    [0n, 0n],
    [0n, 0n],
  ];
  const weak = (at, a, b) => {
    const sum = a + word(at) + word(at + 8) + word(at + 16);
    const mixed = rotate(b + a + word(at) + word(at + 24), 21n) + rotate(sum, 44n);
    return [cut(sum + word(at + 24)), cut(mixed + a + word(at))];
  };
  const round = (at, factor, weight) => {
    x = (rotate(x + y + v[0] + word(at + 8), 37n) * factor) ^ (w[1] * weight);
    y = rotate(y + v[1] + word(at + 48), 42n) * factor + v[0] * weight + word(at + 40);
    z = rotate(z + w[0], 33n) * factor;
    [v, w] = [weak(at, v[1] * factor, x + w[0]), weak(at + 32, z + w[1], y + word(at + 16))];
    [x, z] = [z, x];
  };
  for (let at = 0; at + 64 < size; at += 64) round(at, K1, 1n);
  const factor = K1 + 2n * (z & 255n);
  w[0] += BigInt((size - 1) % 64);
  v[0] += w[0];
  w[0] += v[0];
  round(size - 64, factor, 9n);
  const first = ofPair(v[0], w[0], factor) + shiftMix(y) * K0 + z;
  return ofPair(first, ofPair(v[1], w[1], factor) + x, factor);
}

/** `bytes` is a `Buffer`. */
export function fingerprint(bytes) {
  const size = bytes.length;
  const word = (at) => bytes.readBigUInt64LE(at < 0 ? size + at : at);
  const factor = K2 + BigInt(2 * size);
  if (size > 64) return ofLong(size, word);
  if (size === 0) return K2;
  if (size < 4) {
    const [y, z] = [bytes[0] + 256 * bytes[size >> 1], size + 4 * bytes[size - 1]].map(BigInt);
    return cut(shiftMix((y * K2) ^ (z * K0)) * K2);
  }
  if (size < 8) {
    const [u, v] = [size + 8 * bytes.readUInt32LE(0), bytes.readUInt32LE(size - 4)].map(BigInt);
    return ofPair(u, v, factor);
  }
  if (size <= 16) {
    const [a, b] = [word(0) + K2, word(-8)];
    return ofPair(rotate(b, 37n) * factor + a, (rotate(a, 25n) + b) * factor, factor);
  }
  const [a, b, c] = [word(0) * (size > 32 ? K2 : K1), word(8), word(-8) * factor];
  const y = rotate(a + b, 43n) + rotate(c, 30n) + word(-16) * K2;
  const z = ofPair(y, a + rotate(b + K2, 18n) + c, factor);
  if (size <= 32) return z;
  const [e, f, g] = [word(16) * factor, word(24), (y + word(-32)) * factor];
  const u = rotate(e + f, 43n) + rotate(g, 30n) + (z + word(-24)) * factor;
  return ofPair(u, e + rotate(f + a, 18n) + g, factor);
}
