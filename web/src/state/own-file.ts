import { useRef, useState } from 'preact/hooks';
import type { CsvOptions } from '../files/csv';
import { openFile, type Contents, type FileKind } from '../files/open';

/** A panel's hold on the visitor's file. */
export interface OwnFile {
  kinds: FileKind[];
  current?: { file: File; contents: Contents; options: CsvOptions };
  error?: string;
  busy: boolean;
  open(files: File[], options?: CsvOptions): void;
  close(): void;
}

/** `accept` may throw to turn a file down, which leaves the previous one in place. */
export function useOwnFile(
  kinds: FileKind[],
  accept: (contents: Contents, name: string, isSameFile: boolean) => void,
  onClose: () => void,
): OwnFile {
  const [state, setState] = useState<Pick<OwnFile, 'current' | 'error' | 'busy'>>({ busy: false });
  const latestRequest = useRef(0);

  async function open(files: File[], options: CsvOptions = {}) {
    const [file] = files;
    if (!file) return;
    const request = ++latestRequest.current;
    const { current } = state;
    if (files.length > 1)
      return setState({ current, busy: false, error: 'Drop one file at a time.' });

    setState({ current, busy: true });
    try {
      const contents = await openFile(file, kinds, options);
      if (request !== latestRequest.current) return;
      accept(contents, file.name, file === current?.file);
      setState({ current: { file, contents, options }, busy: false });
    } catch (error) {
      if (request !== latestRequest.current) return;
      setState({ current, busy: false, error: `${file.name}: ${(error as Error).message}` });
    }
  }

  function close() {
    latestRequest.current++;
    setState({ busy: false });
    onClose();
  }

  return { kinds, ...state, open, close };
}
