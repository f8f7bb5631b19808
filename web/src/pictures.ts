import { tensor, toImage, transpose } from 'tensorcut';
import { checkPictureSize } from './files/limits';
import { formatShape } from './format';
import { Refusal } from './refusal';
import type { NumericTensor, Picture } from './tensors';

export interface Photo {
  picture: Picture;
  /** Its credit, or what was done to it. */
  note?: string;
}

const CHANNEL_NAMES = [
  ['grey'],
  ['grey', 'alpha'],
  ['red', 'green', 'blue'],
  ['red', 'green', 'blue', 'alpha'],
];

export const channelNames = ({ shape }: Picture) => CHANNEL_NAMES[shape[2] - 1];

const isChannelCount = (size: number) => [1, 3, 4].includes(size);

/** Takes the channels first or last, with or without a batch of one. */
export function asPicture(array: NumericTensor): Photo {
  let shape = [...array.shape];
  if (shape.length === 4 && shape[0] === 1) shape = shape.slice(1);
  if (shape.length === 2) shape.push(1);
  const hasChannels = shape.length === 3 && [shape[0], shape[2]].some(isChannelCount);
  if (array.dtype !== 'uint8' || !hasChannels) {
    throw new Refusal(
      `It is ${array.dtype} ${formatShape(array.shape)}, and a picture is uint8 ` +
        '[height, width], with 1, 3 or 4 channels first or last.',
    );
  }

  let picture = tensor(array, { shape }) as Picture;
  let note;
  if (!isChannelCount(shape[2])) {
    picture = transpose(picture, [1, 2, 0]);
    note = `The file is ${formatShape(array.shape)}, and its channels are moved to the end.`;
  }
  checkPictureSize(picture.shape[0], picture.shape[1]);
  return { picture, note };
}

/** For the screen. The picture has 1, 3 or 4 channels. */
export function toImageData(picture: Picture): ImageData {
  const scale = picture.dtype === 'uint16' ? 257 : 1;
  const { data, width, height } = toImage(picture, { layout: 'hwc', scale });
  return new ImageData(data, width, height);
}
