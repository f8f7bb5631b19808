// Reads and writes Arrow IPC files (.arrow, .feather) one record batch at a time.
import { open, writeFile } from 'node:fs/promises';
import { AsyncByteQueue, RecordBatchFileWriter, RecordBatchReader } from 'apache-arrow';

/** Yields the file's record batches. `onProgress` gets the fraction done after each. */
export async function* readBatches(path, onProgress) {
  const file = await open(path);
  try {
    const reader = await RecordBatchReader.from(file);
    if (!reader.isFile()) throw new Error('it is in another format');
    await reader.open();
    for (let index = 0; index < reader.numRecordBatches; index++) {
      yield await reader.readRecordBatch(index);
      onProgress?.((index + 1) / reader.numRecordBatches);
    }
  } catch (cause) {
    const expected = 'a complete, uncompressed Arrow IPC file';
    throw new Error(`${path} is not ${expected} (${cause.message})`, { cause });
  } finally {
    await file.close();
  }
}

/** Holds what Arrow writes until it is taken. Arrow's own streams never wait for a slow disk. */
class Outbox extends AsyncByteQueue {
  chunks = [];
  write(chunk) {
    this.chunks.push(chunk);
  }
}

async function* encode(schema, batches) {
  const outbox = new Outbox();
  const writer = new RecordBatchFileWriter().reset(outbox, schema);
  for await (const batch of batches) {
    writer.write(batch);
    yield Buffer.concat(outbox.chunks.splice(0));
  }
  writer.finish();
  yield Buffer.concat(outbox.chunks);
}

/**
 * Writes an iterable of record batches, taking each only when the last is on its way to disk. Each
 * must have exactly this schema: at any other, Arrow ends the file without an error.
 */
export const writeBatches = (path, schema, batches) => writeFile(path, encode(schema, batches));
