import { Refusal } from '../refusal';
import type { NumericTensor, Picture } from '../tensors';
import { readCsv, type CsvOptions, type CsvTable } from './csv';
import { readImage } from './image';
import { checkFileSize } from './limits';
import { readNpy } from './npy';

export type Contents =
  | { kind: 'csv'; table: CsvTable }
  | { kind: 'npy'; array: NumericTensor }
  | { kind: 'image'; picture: Picture };

export type FileKind = Contents['kind'];

export const FILE_KINDS: Record<FileKind, { label: string; accept: string }> = {
  image: { label: 'an image', accept: 'image/*' },
  npy: { label: 'a .npy file', accept: '.npy' },
  csv: { label: 'a CSV', accept: '.csv,.tsv,.txt' },
};

export function describeKinds(kinds: FileKind[]): string {
  const labels = kinds.map((kind) => FILE_KINDS[kind].label);
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(labels);
}

function kindOf({ name, type }: File): FileKind | undefined {
  if (/\.npy$/i.test(name)) return 'npy';
  if (/\.(csv|tsv|txt)$/i.test(name)) return 'csv';
  return type.startsWith('image/') ? 'image' : undefined;
}

export async function openFile(
  file: File,
  kinds: FileKind[],
  options: CsvOptions,
): Promise<Contents> {
  checkFileSize(file);
  const kind = kindOf(file);
  if (!kind || !kinds.includes(kind)) throw new Refusal(`This takes ${describeKinds(kinds)}.`);
  if (kind === 'image') return { kind, picture: await readImage(file) };
  const bytes = await file.arrayBuffer();
  return kind === 'npy'
    ? { kind, array: readNpy(bytes) }
    : { kind, table: readCsv(bytes, options) };
}
