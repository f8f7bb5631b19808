import type { ComponentChildren } from 'preact';
import { partStyle } from '../palette';
import { numbersOf, type NumericTensor } from '../tensors';

interface CellsProps {
  /** Of rank 2. */
  matrix: NumericTensor;
  /** The side of a cell, in pixels. */
  size: number;
  partAt(row: number, column: number): number;
  isPadding?(row: number, column: number): boolean;
}

/** A small matrix, each element in its part's colour. */
export function Cells({ matrix, size, partAt, isPadding }: CellsProps) {
  const [rows, columns] = matrix.shape;
  const style = {
    '--cell': `${size}px`,
    width: `${columns * size}px`,
    height: `${rows * size}px`,
  };
  return (
    <div class="cells" style={style}>
      {numbersOf(matrix).map((value, index) => {
        const [row, column] = [Math.floor(index / columns), index % columns];
        return (
          <span
            key={index}
            class={isPadding?.(row, column) ? 'cell padding' : 'cell'}
            style={partStyle(partAt(row, column))}
          >
            {value}
          </span>
        );
      })}
    </div>
  );
}

/** A part's number on its colour. */
export function Tag({ part }: { part: number }) {
  return (
    <span class="tag" style={partStyle(part)}>
      {part}
    </span>
  );
}

/** The step from an input to its result. */
export function Arrow({ children }: { children: ComponentChildren }) {
  return (
    <p class="arrow">
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d="M8 1v13M3 9l5 5 5-5" />
      </svg>
      <code>{children}</code>
    </p>
  );
}
