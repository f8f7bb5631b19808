import decodePng from '@jsquash/png/decode';
import { concat, splitV, summary, tensor } from 'tensorcut';
import { Refusal } from '../refusal';
import type { Picture } from '../tensors';
import { isCutShort, startsWith } from './image-ends';
import { checkPictureSize } from './limits';

/** Places in a PNG file, and the bits of its colour type. */
const PNG = { depth: 24, colourType: 25, hasColour: 2, hasAlpha: 4 };

const damaged = () => new Refusal('The image is cut short or damaged.');

/** The size is known, and checked, before any pixel is decoded. */
async function loadImage(file: Blob): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = () =>
        reject(
          new Refusal('This browser cannot read it as an image. It may be cut short or damaged.'),
        );
    });
  } finally {
    URL.revokeObjectURL(image.src);
  }
  if (image.naturalWidth * image.naturalHeight === 0) {
    throw new Refusal('The image has no size of its own.');
  }
  checkPictureSize(image.naturalHeight, image.naturalWidth);
  return image;
}

function isOpaque(alpha: Picture): boolean {
  return summary(alpha).min === (alpha.dtype === 'uint8' ? 0xff : 0xffff);
}

/** A canvas would change the colours of translucent pixels, so PNG has a decoder of its own. */
async function readPng(bytes: Uint8Array<ArrayBuffer>): Promise<Picture> {
  const decoding =
    bytes[PNG.depth] === 16 ? decodePng(bytes.buffer, { bitDepth: 16 }) : decodePng(bytes.buffer);
  const { data, width, height } = await decoding.catch(() => Promise.reject(damaged()));
  const pixels = tensor(data, { shape: [height, width, 4] }) as Picture;

  const type = bytes[PNG.colourType];
  const colours = type & PNG.hasColour ? 3 : 1;
  const [colour, , alpha] = splitV(pixels, [colours, -1, 1], 2);
  return type & PNG.hasAlpha || !isOpaque(alpha) ? concat([colour, alpha], 2) : colour;
}

/** A PNG has the channels of its file. Other images are RGB, or RGBA when not opaque. */
export async function readImage(file: Blob): Promise<{ picture: Picture; notes: string[] }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (isCutShort(bytes)) throw damaged();
  const image = await loadImage(file);
  if (startsWith(bytes, '\x89PNG')) return { picture: await readPng(bytes), notes: [] };

  const { naturalWidth: width, naturalHeight: height } = image;
  const context = new OffscreenCanvas(width, height).getContext('2d')!;
  context.drawImage(
    await createImageBitmap(image, { colorSpaceConversion: 'none' }),
    0,
    0,
    width,
    height,
  );
  const pixels = tensor(context.getImageData(0, 0, width, height)) as Picture;
  const [colour, alpha] = splitV(pixels, [3, 1], 2);
  if (isOpaque(alpha)) return { picture: colour, notes: [] };
  const note = 'The browser changes the colours of translucent pixels. A PNG keeps them.';
  return { picture: pixels, notes: [note] };
}
