// The visitor's files, in memory only: the address names one, and a reload forgets them all.

interface Held {
  view: string;
  file: File;
}

/** The newest is first. */
let held: Held[] = [];

export function holdFile(view: string, file: File): void {
  const others = held.filter((entry) => entry.view !== view || entry.file.name !== file.name);
  held = [{ view, file }, ...others];
}

export function heldFile(view: string, name: string): File | undefined {
  return held.find((entry) => entry.view === view && entry.file.name === name)?.file;
}

/** From any view. */
export function newestFile(fits: (file: File) => boolean): File | undefined {
  return held.find(({ file }) => fits(file))?.file;
}
