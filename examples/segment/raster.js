// A GeoTIFF as a source of RGB pixels, read by window.
import { stat } from 'node:fs/promises';
import { fromFile, globals } from 'geotiff';

const { RGB, YCbCr, Palette } = globals.photometricInterpretations;
const { Assocalpha, Unassalpha } = globals.ExtraSamplesValues;
const WEBP = 50_001;
const MASK_OF_FULL_SIZE = 4;

async function checkComplete(image, path) {
  const kind = image.isTiled ? 'Tile' : 'Strip';
  const offsets = await image.fileDirectory.loadValue(`${kind}Offsets`);
  const lengths = await image.fileDirectory.loadValue(`${kind}ByteCounts`);
  const { size } = await stat(path);
  if (offsets.some((offset, i) => offset + lengths[i] > size)) {
    throw new Error('it ends before its pixels do');
  }
}

async function openImages(path) {
  await stat(path);
  try {
    const file = await fromFile(path);
    const images = [];
    for (let i = 0; i < (await file.getImageCount()); i++) images.push(await file.getImage(i));
    await checkComplete(images[0], path);
    return { file, images };
  } catch (cause) {
    throw new Error(`${path} is not a complete TIFF file: ${cause.message}`, { cause });
  }
}

/** The samples that hold the colours, and whether geotiff.js has to turn them into RGB. */
function chooseColours(image, path, bands) {
  const count = image.getSamplesPerPixel();
  const meaning = image.fileDirectory.getValue('PhotometricInterpretation');
  if (image.getBitsPerSample() !== 8 || image.getSampleFormat() !== 1) {
    throw new Error(
      `${path} has ${image.getBitsPerSample()}-bit samples that are not unsigned bytes, as the ` +
        'model takes: scale them, for example with gdal_translate -ot Byte -scale',
    );
  }
  if (image.fileDirectory.getValue('Compression') === WEBP) {
    throw new Error(`${path} is compressed with WebP, which geotiff.js decodes only in a browser`);
  }
  if (meaning === Palette) return { samples: [0], isEncoded: true };
  if (bands === undefined && meaning !== RGB && meaning !== YCbCr) {
    throw new Error(
      `${path} does not say which bands are red, green and blue: ` +
        `name them, as in --bands ${count < 3 ? '1,1,1' : '3,2,1'}`,
    );
  }
  const samples = (bands ?? '1,2,3').split(',').map((band) => band - 1);
  const exists = (sample) => Number.isInteger(sample) && sample >= 0 && sample < count;
  if (samples.length !== 3 || !samples.every(exists)) {
    throw new Error(`--bands is ${bands}, expected three numbers from 1 to ${count}`);
  }
  if (meaning === YCbCr && `${samples}` !== '0,1,2') {
    throw new Error(`${path} is stored as YCbCr, so --bands cannot reorder it`);
  }
  return { samples, isEncoded: meaning === YCbCr };
}

/** Gives a function from a window to a 0 for each pixel with no data, if the file marks any. */
async function findMask([image, ...others], samples) {
  const readBand = (from, sample) => (window) =>
    from.readRasters({ window, samples: [sample], interleave: true });
  const mask = others.find(
    (other) => other.fileDirectory.getValue('NewSubfileType') === MASK_OF_FULL_SIZE,
  );
  if (mask) return readBand(mask, 0);

  const extras = [...((await image.fileDirectory.loadValue('ExtraSamples')) ?? [])];
  const alpha = extras.findIndex((kind) => kind === Assocalpha || kind === Unassalpha);
  if (alpha >= 0) return readBand(image, image.getSamplesPerPixel() - extras.length + alpha);

  const noData = image.getGDALNoData();
  if (noData === null) return undefined;
  return async (window) => {
    const bands = await image.readRasters({ window, samples });
    return bands[0].map((_, pixel) => bands.some((band) => band[pixel] !== noData));
  };
}

/** `bands` names red, green and blue, from 1, in a file that does not. */
export async function openRaster(path, bands) {
  const { file, images } = await openImages(path);
  const [image] = images;
  const [width, height] = [image.getWidth(), image.getHeight()];
  const { samples, isEncoded } = chooseColours(image, path, bands);
  const readWindow = (window) =>
    isEncoded
      ? image.readRGB({ window, interleave: true })
      : image.readRasters({ window, samples, interleave: true });

  // Tiles of one row share a window of the full width, or each would decode the same blocks again.
  let rows;
  async function read({ origin: [top, left], shape }) {
    if (rows?.top !== top || rows.count !== shape[0]) {
      rows = { top, count: shape[0], data: await readWindow([0, top, width, top + shape[0]]) };
    }
    return { data: rows.data, shape, stride: [3 * width, 3, 1], offset: 3 * left };
  }

  return {
    image,
    source: { shape: [height, width, 3], read },
    readMask: await findMask(images, samples),
    close: () => file.close(),
  };
}
