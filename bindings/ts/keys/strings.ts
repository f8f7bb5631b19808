// Gives strings codes, and puts the distinct ones in order.
import { firstAtOrAbove } from '../core/search.js';
import { allocate, copyRange, vector } from '../core/storage.js';
import { BLOCK_ELEMENTS } from '../core/tuning.js';
import type { Rows } from '../input/arrow/rows.js';
import { decodeText, forEachText } from '../input/arrow/text.js';
import type { Text } from '../input/arrow/text.js';
import type { TextType } from '../input/arrow/type.js';
import { encodeStrings, roomForStrings } from '../kernels/key-groups.js';
import { withWindow } from '../kernels/window.js';
import { reserveTable } from './by-hash.js';
import { checkGroupCount, reserveBlock } from './numbering.js';
import type { Numbering } from './numbering.js';
import { MOST_STRINGS_AT_ONCE } from './tuning.js';

export interface EncodedStrings {
  codes: Int32Array;
  /** The code of each distinct string, in the order of the codes. */
  known: Map<string, number>;
}

/** Adds those that are new to `known`. */
export function encodeList(strings: string[], known = new Map<string, number>()): EncodedStrings {
  const codes = allocate('int32', strings.length);
  for (let row = 0; row < codes.length; row++) {
    const string = strings[row];
    let code = known.get(string);
    if (code === undefined) {
      checkGroupCount(known.size + 1);
      known.set(string, (code = known.size));
    }
    codes[row] = code;
  }
  return { codes, known };
}

/** Compares the bytes of an Arrow column in the window, and decodes only the distinct strings. */
export function encodeText(type: TextType, rows: Rows): EncodedStrings {
  const codes = allocate('int32', rows.count);
  const known = new Map<string, number>();
  let settled = 0;
  /** Up to row `end`, the codes so far stand for the strings of `text`. */
  const settle = (text: Text, end: number) => {
    const strings = allocate('string', text.offsets.length - 1);
    decodeText(text, strings, 0, rows.name);
    const final = encodeList(strings, known).codes;
    if (settled > 0) for (let row = settled; row < end; row++) codes[row] = final[codes[row]];
    settled = end;
  };

  withWindow((window) => {
    const block = reserveBlock(window, 'int32', rows.count);
    const steps = window.reserve('int32', block.length + 1);
    const hashes = reserveTable(window, rows.count, MOST_STRINGS_AT_ONCE);
    const starts = window.reserve('int32', hashes.keys.length + 1).fill(0, 0, 1);
    const table = { ...hashes, starts, text: window.reserve('uint8', window.roomFor(1)) };
    const empty = (end: number) => {
      settle({ bytes: table.text, offsets: starts.subarray(0, table.count + 1) }, end);
      table.count = 0;
    };

    forEachText(type, rows, ({ bytes, offsets }, first) => {
      for (let start = 0, last = offsets.length - 1; start < last;) {
        const used = starts[table.count];
        const most = Math.min(
          last,
          start + BLOCK_ELEMENTS,
          start + table.keys.length - table.count,
        );
        const limit = offsets[start] + roomForStrings(table) - used;
        const count = firstAtOrAbove(offsets, limit + 1, start, most + 1) - 1 - start;
        if (count > 0) {
          copyRange(
            table.text,
            used,
            bytes,
            offsets[start],
            offsets[start + count] - offsets[start],
          );
          copyRange(steps, 0, offsets, start, count + 1);
          encodeStrings(table, steps, count, block);
          copyRange(codes, first + start, block, 0, count);
          start += count;
        } else if (table.count > 0) {
          empty(first + start);
        } else {
          // One string that is larger than the window.
          settle({ bytes, offsets: offsets.subarray(start, start + 2) }, first + ++start);
        }
      }
    });
    empty(rows.count);
  });
  return { codes, known };
}

export function numberStrings({ codes, known }: EncodedStrings): Numbering {
  const sorted = [...known.keys()];
  // The engine's own order is by UTF-16 unit, which differs only from U+D800 up.
  const needsCodePoints = sorted.some((string) => /[\ud800-\uffff]/.test(string));
  sorted.sort(needsCodePoints ? compareCodePoints : undefined);
  const ranks = allocate('int32', sorted.length);
  sorted.forEach((string, rank) => (ranks[known.get(string) as number] = rank));
  const segments = [{ end: codes.length, ranks }];
  return { keys: vector('string', sorted), codes: vector('int32', codes), lowest: 0, segments };
}

export function compareCodePoints(a: string, b: string): number {
  for (let at = 0; at < a.length && at < b.length; at++) {
    const difference = (a.codePointAt(at) as number) - (b.codePointAt(at) as number);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}
