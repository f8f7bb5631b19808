import { zipSync } from 'fflate';
import { dump } from 'npyjs';
import Papa from 'papaparse';
import type { NumericTensor } from '../tensors';

type Cell = string | number | bigint;

export function save(name: string, contents: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  // Safari reads the URL some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function npyFile({ data, shape }: NumericTensor): Blob {
  return new Blob([dump(data, [...shape])]);
}

/** NaN is an empty cell. Text that a spreadsheet would run as a formula gets a leading `'`. */
export function csvFile(fields: string[], columns: ArrayLike<Cell>[]): Blob {
  const data = Array.from(columns[0], (_, row) =>
    columns.map((column) => (Number.isNaN(column[row]) ? '' : column[row])),
  );
  const text = Papa.unparse({ fields, data }, { escapeFormulae: /^[=+\-@\t\r]/ });
  // Excel needs the byte-order mark to read names as UTF-8.
  return new Blob(['\ufeff', text, '\r\n'], { type: 'text/csv' });
}

export function pngFile(image: ImageData): Promise<Blob> {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas.convertToBlob();
}

export async function zipFile(
  files: [name: string, contents: Blob | Promise<Blob>][],
): Promise<Blob> {
  const entries: Record<string, Uint8Array> = {};
  for (const [name, contents] of files) {
    entries[name] = new Uint8Array(await (await contents).arrayBuffer());
  }
  return new Blob([zipSync(entries, { level: 0 }) as Uint8Array<ArrayBuffer>]);
}

/** For `numpy.load`, which names the arrays `<prefix>0`, `<prefix>1`, ... */
export function npzFile(prefix: string, arrays: NumericTensor[]): Promise<Blob> {
  return zipFile(arrays.map((array, index) => [`${prefix}${index}.npy`, npyFile(array)]));
}
