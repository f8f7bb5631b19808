// The programs' inputs. Changing what this file draws would void the recorded results.

const TYPES = {
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  complex64: Float32Array,
  complex128: Float64Array,
  bool: Uint8Array,
};

export const DTYPES = [...Object.keys(TYPES), 'string'];
export const REAL_DTYPES = DTYPES.slice(0, 12);

const ODD_FLOATS = [NaN, Infinity, -Infinity, -0, 0, 1e-42];

export const product = (numbers) => numbers.reduce((a, b) => a * b, 1);

/** Seeded draws for one run of a program. A large run spans several of the window's blocks. */
export class Draw {
  #state;

  constructor(program, run, isLarge) {
    this.#state = [...`${run} ${program}`].reduce(
      (hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619),
      2166136261,
    );
    this.run = run;
    this.isLarge = isLarge;
  }

  /** Marsaglia's xorshift. */
  #word() {
    let x = this.#state;
    x ^= x << 13;
    x ^= x >>> 17;
    this.#state = x ^= x << 5;
    return x >>> 0;
  }

  unit() {
    return this.#word() / 4294967296;
  }

  /** From `low` to `high`, both included. */
  int(low, high) {
    return low + Math.floor(this.unit() * (high - low + 1));
  }

  pick(...choices) {
    return choices[this.int(0, choices.length - 1)];
  }

  /** Successive runs take the choices in turn, so that none is missed. */
  inTurn(choices) {
    return choices[this.run % choices.length];
  }

  list(length, item) {
    return Array.from({ length }, (_, index) => item(index));
  }

  fill(Type, length, item) {
    const array = new Type(length);
    for (let i = 0; i < length; i++) array[i] = item(i);
    return array;
  }

  /** A number of rows of `width` elements. */
  rows(width = 1) {
    return this.isLarge ? Math.ceil(this.int(150_000, 300_000) / width) : this.int(1, 70);
  }

  shape(rank = this.int(1, 3)) {
    const inner = this.list(rank - 1, () => this.pick(1, 2, 3, 4, 5, 8, 17));
    const shape = [this.rows(product(inner)), ...inner];
    return this.pick(shape, shape, shape.toReversed());
  }

  ids(length, count) {
    const id = this.pick(
      () => this.int(0, count - 1),
      () => this.int(0, count - 1),
      (i) => Math.floor((i * count) / length),
      () => (this.unit() < 0.9 ? count - 1 : this.int(0, count - 1)),
    );
    return this.fill(this.pick(Int32Array, Int32Array, Uint32Array, Float64Array), length, id);
  }

  /** A tensor of any bits, NaN payloads included. */
  bits(shape, dtype = this.inTurn(DTYPES)) {
    const length = product(shape) * (dtype.startsWith('complex') ? 2 : 1);
    if (dtype === 'string') return { shape, data: this.list(length, () => `é${this.int(0, 99)}`) };
    if (dtype === 'bool') {
      return { dtype, shape, data: this.fill(Uint8Array, length, () => this.int(0, 1)) };
    }
    const bytes = length * TYPES[dtype].BYTES_PER_ELEMENT;
    const { buffer } = this.fill(Uint32Array, Math.ceil(bytes / 4), () => this.#word());
    return { dtype, shape, data: new TYPES[dtype](buffer, 0, length) };
  }

  /** A tensor of numbers from about 0 to 120, with ties, and among floats a few of `odd`. */
  numbers(shape, dtype = this.inTurn(REAL_DTYPES), odd = ODD_FLOATS) {
    const whole = () => this.int(0, 120);
    const float = () =>
      odd.length > 0 && this.unit() < 0.02
        ? this.pick(...odd)
        : whole() + this.int(0, 1) * this.unit();
    const item = {
      float32: float,
      float64: float,
      float16: () => this.int(0x3000, 0x5780),
      bfloat16: () => this.int(0x3e00, 0x42f0),
      int64: () => BigInt(whole()),
      uint64: () => BigInt(whole()),
    };
    return { dtype, shape, data: this.fill(TYPES[dtype], product(shape), item[dtype] ?? whole) };
  }

  boundaries(count = this.pick(0, 1, 3, 15, 16, 40, 255, 3000)) {
    return this.fill(Float64Array, count, () => this.int(-20, 500) / this.pick(4, 3.9)).sort();
  }

  rowSplits(rows) {
    let end = 0;
    return this.fill(Int32Array, rows + 1, (row) => (row === 0 ? 0 : (end += this.int(0, 5))));
  }

  /** A dense, sparse or ragged batch of rows of `width`. */
  batch(layout, width, dtype, odd) {
    const rows = this.rows(width);
    if (layout === 'dense') return this.numbers([rows, width], dtype, odd);
    const rowSplits = this.rowSplits(this.rows(3));
    const entries = rowSplits.at(-1);
    const values = this.numbers([entries], dtype, odd);
    if (layout === 'ragged') return { values, rowSplits };
    const data = this.fill(Int32Array, 2 * entries, (i) =>
      i % 2 ? this.int(0, width - 1) : i / 2,
    );
    return { indices: { data, shape: [entries, 2] }, values, denseShape: [entries + 1, width] };
  }
}
