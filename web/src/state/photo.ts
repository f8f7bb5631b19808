import coffeeUrl from '../../../examples/data/coffee.png';
import { fetchFile } from '../files/fetch';
import { readImage } from '../files/image';
import type { Contents, FileKind } from '../files/open';
import { asPicture, type Photo } from '../pictures';
import { keeping } from './loaded';

/** The sample photograph, or the visitor's. */
export const PHOTO_SOURCE = {
  kinds: ['image', 'npy'] as FileKind[],
  sample: keeping(async (): Promise<Photo> => {
    const { picture } = await readImage(await (await fetchFile(coffeeUrl)).blob());
    return { picture, note: 'Photograph by Rachel Michetti, CC0.' };
  }),
  adopt(contents: Contents): Photo {
    if (contents.kind === 'csv') throw new TypeError('A table is not a picture.');
    return contents.kind === 'npy' ? asPicture(contents.array) : { picture: contents.picture };
  },
};
