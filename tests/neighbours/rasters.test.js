import { fromArrayBuffer, writeArrayBuffer } from 'geotiff';
import { PNG } from 'pngjs';
import { bucketize, fromImage, tensor, toArray, toImage } from 'tensorcut';
import { expectSame } from '../support/assertions.js';

test('a decoded PNG is [height, width, 4], and comes back from a model layout unchanged', () => {
  const data = Buffer.from(Array.from({ length: 24 }, (_, index) => 10 * index));
  const png = PNG.sync.read(PNG.sync.write({ data, width: 3, height: 2 }));
  expectSame(tensor(png).shape, [2, 3, 4]);
  expectSame(toArray(png)[1][0], [120, 130, 140, 150]);

  const image = toImage(fromImage(png, { layout: 'nchw', channels: 4 }), { layout: 'nchw' });
  expect(PNG.sync.read(PNG.sync.write(image)).data).toEqual(data);
});

test('a float GeoTIFF keeps its dtype and its bands', async () => {
  const heights = Float32Array.of(-1.5, 0, 2.25, NaN, 80, 900);
  const file = await fromArrayBuffer(await writeArrayBuffer(heights, { width: 3, height: 2 }));
  const bands = await file.readRasters();
  const raster = { data: bands[0], width: bands.width, height: bands.height };
  expectSame(tensor(raster), { dtype: 'float32', shape: [2, 3, 1], data: heights });
  expectSame(
    bucketize(raster, [0, 100], { nan: 'separate' }).data,
    Int32Array.of(0, 1, 1, 3, 1, 2),
  );
});
