import { useState } from 'preact/hooks';
import coffeeUrl from '../../../examples/data/coffee.png';
import { fetchFile } from '../files/fetch';
import { asPicture, readImage } from '../files/image';
import type { Picture } from '../tensors';
import { useOwnFile } from './own-file';

const coffee = await readImage(await (await fetchFile(coffeeUrl)).blob());

/** The sample photograph, or the visitor's. `onChange` can suit the settings to a new one. */
export function usePhoto(onChange: (photo: Picture) => void) {
  const [photo, setPhoto] = useState(coffee);
  function show(picture: Picture) {
    setPhoto(picture);
    onChange(picture);
  }
  const ownFile = useOwnFile(
    ['image', 'npy'],
    (contents) => {
      if (contents.kind === 'image') show(contents.picture);
      if (contents.kind === 'npy') show(asPicture(contents.array));
    },
    () => show(coffee),
  );
  const credit = photo === coffee ? 'Photograph by Rachel Michetti, CC0.' : undefined;
  return { photo, ownFile, credit };
}
