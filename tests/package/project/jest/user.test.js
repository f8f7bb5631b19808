const { bucketize, split, TensorcutError } = require('tensorcut');

test("results are typed arrays of the test's own realm", () => {
  expect(bucketize(Float32Array.of(1, 5, 9), [4, 8]).data).toEqual(Int32Array.of(0, 1, 2));
  expect(split(Buffer.of(1, 2), 2)[1].data).toEqual(Uint8Array.of(2));
});

test('a refusal is an Error', () => {
  expect(() => split([1], 2)).toThrow(TensorcutError);
  expect(() => split([1], 2)).toThrow(Error);
});
