import { splitV, summary, tensor, toImage } from 'tensorcut';
import { formatShape } from '../format';
import { Refusal } from '../refusal';
import type { NumericTensor, Picture } from '../tensors';
import { checkCount, MAX_ELEMENTS, MAX_IMAGE_SIDE } from './limits';

function checkPictureSize(height: number, width: number): void {
  checkCount(width * height, MAX_ELEMENTS, 'pixels');
  checkCount(Math.max(width, height), MAX_IMAGE_SIDE, 'pixels along a side');
}

/** RGB, or RGBA when some pixel is not opaque. */
export async function readImage(file: Blob): Promise<Picture> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    // `load` gives the size before the pixels are decoded.
    await new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = () => reject(new Refusal('This browser cannot read it as an image.'));
    });
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const { naturalWidth: width, naturalHeight: height } = image;
  if (width * height === 0) throw new Refusal('The image has no size of its own.');
  checkPictureSize(height, width);

  const context = new OffscreenCanvas(width, height).getContext('2d')!;
  context.drawImage(image, 0, 0, width, height);
  const pixels = tensor(context.getImageData(0, 0, width, height)) as Picture;
  const [colour, alpha] = splitV(pixels, [3, 1], 2);
  return summary(alpha).min === 255 ? colour : pixels;
}

export function asPicture(array: NumericTensor): Picture {
  const [height, width, channels = 1] = array.shape;
  const hasPictureRank = array.shape.length === 2 || array.shape.length === 3;
  if (array.dtype !== 'uint8' || !hasPictureRank || ![1, 3, 4].includes(channels)) {
    throw new Refusal(
      `It is ${array.dtype} ${formatShape(array.shape)}, and a picture is uint8 ` +
        '[height, width] or [height, width, 1, 3 or 4].',
    );
  }
  checkPictureSize(height, width);
  return {
    dtype: 'uint8',
    shape: [height, width, channels],
    data: array.data as Uint8Array<ArrayBuffer>,
  };
}

export function toImageData(picture: Picture): ImageData {
  const { data, width, height } = toImage(picture, { layout: 'hwc', scale: 1 });
  return new ImageData(data, width, height);
}
