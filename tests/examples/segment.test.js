import { readFileSync, truncateSync } from 'node:fs';
import { runNode, scratchPaths } from './run-example.js';

const scratch = scratchPaths();
const [WIDTH, HEIGHT] = [300, 270];
const NO_DATA = 255;

/** geotiff.js is an ES module among the examples' dependencies, so it runs in a process there. */
const inExamples = (code, ...args) => runNode('--input-type=module', '-e', code, ...args).stdout;

const READ = `
  import { fromFile } from 'geotiff';
  import { writeFileSync } from 'node:fs';
  import { CLASSES } from './segment/model.js';
  const places = [];
  for (const path of process.argv.slice(1)) {
    const image = await (await fromFile(path)).getImage();
    writeFileSync(path + '.raw', await image.readRasters({ interleave: true }));
    places.push([image.getBoundingBox(), image.getGeoKeys().ProjectedCSTypeGeoKey]);
  }
  console.log(JSON.stringify({ places, CLASSES }));`;

/** The sample's pixels again, in strips, as other programs save them. */
const WRITE_VARIANTS = `
  import { readFileSync } from 'node:fs';
  import { TiffWriter } from './segment/tiff-writer.js';
  const [folder, width, height] = [process.argv[1], ${WIDTH}, ${HEIGHT}];
  const rgb = readFileSync(folder + '/input.tif.raw');
  function write(name, bands, sampleAt, tags, Samples = Uint8Array) {
    const writer = new TiffWriter(folder + '/' + name + '.tif');
    const samples = Samples.from({ length: width * height * bands }, (_, i) =>
      sampleAt(Math.floor(i / bands), i % bands));
    writer.finish([writer.writeBlock(samples)], {
      ImageWidth: Uint32Array.of(width),
      ImageLength: Uint32Array.of(height),
      SamplesPerPixel: Uint16Array.of(bands),
      BitsPerSample: new Uint16Array(bands).fill(8 * Samples.BYTES_PER_ELEMENT),
      PhotometricInterpretation: Uint16Array.of(2),
      ...tags,
    });
  }
  const colour = (pixel, band) => rgb[3 * pixel + band];
  const isHole = (pixel) => pixel < 10 * width;
  write('alpha', 4, (pixel, band) => (band < 3 ? colour(pixel, band) : 255 * !isHole(pixel)),
    { ExtraSamples: Uint16Array.of(2) });
  write('no-data', 3, (pixel, band) => (isHole(pixel) ? 0 : colour(pixel, band)), { GDAL_NODATA: '0' });
  write('bands', 3, (pixel, band) => colour(pixel, 2 - band),
    { PhotometricInterpretation: Uint16Array.of(1) });
  write('deep', 3, (pixel, band) => 257 * colour(pixel, band), {}, Uint16Array);
  write('cut', 3, colour);`;

function segment(name, ...options) {
  return runNode('segment/segment.js', scratch(`${name}.tif`), scratch('labels.tif'), ...options);
}

function countsIn(stdout) {
  return Array.from(stdout.matchAll(/(\d+) pixels/g), ([, count]) => Number(count));
}

/** The class whose colour is nearest to the mean of 3 x 3 pixels, or -1 where two nearly tie. */
function nearestClass(rgb, classes, pixel) {
  const around = (at, end) => [at - 1, at, at + 1].map((i) => Math.max(0, Math.min(end - 1, i)));
  const mean = [0, 0, 0];
  for (const y of around(Math.floor(pixel / WIDTH), HEIGHT)) {
    for (const x of around(pixel % WIDTH, WIDTH)) {
      for (let band = 0; band < 3; band++) mean[band] += rgb[3 * (y * WIDTH + x) + band] / 9;
    }
  }
  const distances = classes.map(({ colour }) =>
    colour.reduce((sum, level, band) => sum + (level - mean[band]) ** 2, 0),
  );
  const [best, second] = distances.toSorted((a, b) => a - b);
  return second - best < 0.1 ? -1 : distances.indexOf(best);
}

let run, labels, places, classes;

beforeAll(() => {
  const [input, output] = [scratch('input.tif'), scratch('labels.tif')];
  runNode('segment/make-sample.js', input, `--width=${WIDTH}`, `--height=${HEIGHT}`);
  run = segment('input');
  ({ places, CLASSES: classes } = JSON.parse(inExamples(READ, input, output)));
  labels = readFileSync(`${output}.raw`);
  inExamples(WRITE_VARIANTS, scratch());
}, 60_000);

const countsOf = (values) =>
  [...classes.keys(), NO_DATA].map((label) => values.filter((value) => value === label).length);

test('the labels are those of the whole raster, and lie where it does', () => {
  const rgb = readFileSync(scratch('input.tif.raw'));
  const expected = Array.from({ length: WIDTH * HEIGHT }, (_, i) => nearestClass(rgb, classes, i));
  expect(expected.filter((label) => label < 0).length).toBeLessThan(10);
  expect(expected.findIndex((label, pixel) => label >= 0 && label !== labels[pixel])).toBe(-1);
  expect(new Set(labels).size).toBeGreaterThan(3);
  expect(places[1]).toEqual([[500_000, 5_200_000 - HEIGHT, 500_000 + WIDTH, 5_200_000], 32632]);
});

test('it shows progress, and counts the pixels of each class', () => {
  expect(run.stderr).toContain('9/9 tiles');
  expect(countsIn(run.stdout)).toEqual(countsOf(labels));
});

test('transparent pixels get no class', () => {
  const masked = Buffer.from(labels).fill(NO_DATA, 0, 10 * WIDTH);
  expect(countsIn(segment('alpha').stdout)).toEqual(countsOf(masked));
});

test('nor do pixels that hold the value for no data', () => {
  expect(countsIn(segment('no-data').stdout).at(-1)).toBe(10 * WIDTH);
});

test('bands that are not marked as colours have to be named', () => {
  expect(() => segment('bands')).toThrow('--bands');
  expect(segment('bands', '--bands=3,2,1').stdout).toBe(run.stdout);
});

test('a file that cannot be read rightly is refused with the cause', () => {
  expect(() => segment('deep')).toThrow('deep.tif has 16-bit samples');
  truncateSync(scratch('cut.tif'), 1000);
  expect(() => segment('cut')).toThrow('cut.tif is not a complete TIFF file');
});
