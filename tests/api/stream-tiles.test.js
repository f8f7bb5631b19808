import { setImmediate as nextTurn } from 'node:timers/promises';
import * as library from 'tensorcut';
import { Variable, concat, mapTiles, streamTiles, toArray } from 'tensorcut';
import * as scenarios from '../fuzz/map-tiles.js';
import * as reference from '../reference/index.js';
import { range } from '../reference/shapes.js';
import { expectError, expectInvalid, expectSame, show } from '../support/assertions.js';
import { Draw } from '../support/draw.js';
import { counting } from '../support/samples.js';
import { collect, rejectionOf, sourceOf } from '../support/sources.js';

const identity = (tensor) => tensor;
const RUNS = {
  mapTiles,
  streamTiles: async (...args) => collect(streamTiles(...args)),
};

async function forSeeds(count, scenario, check) {
  for (const seed of range(count)) {
    const args = scenario.draw(Draw.seeded(seed));
    await check(args).catch((error) => {
      error.message += `\nwith seed ${seed}: ${show(args)}`;
      throw error;
    });
  }
}

describe('streamTiles', () => {
  test('yields a strip for each row of tiles', async () => {
    const strips = await collect(
      streamTiles(counting(5, 2), { tileShape: [3, 1], overlap: [1, 0] }, identity),
    );
    expect(strips.map(({ origin, tensor }) => [origin, toArray(tensor).join(' ')])).toEqual([
      [[0, 0], '0,1 2,3'],
      [[2, 0], '4,5 6,7 8,9'],
    ]);
  });

  test('gives strips that join to what mapTiles gives, bit for bit', () =>
    forSeeds(200, scenarios.streamTiles, async (args) => {
      const [, { axes, outputAxes = axes }] = args;
      const strips = (await collect(streamTiles(...args))).map(({ tensor }) => tensor);
      expectSame(concat(strips, outputAxes[0]), await mapTiles(...args));
    }));

  test('gives one strip when no axis is tiled', async () => {
    const options = { tileShape: [], axes: [], blend: 'gaussian' };
    const strips = await collect(streamTiles(counting(2, 3), options, identity));
    expectSame(strips, [{ origin: [0, 0], tensor: counting(2, 3) }]);
  });

  test('gives empty strips when a carried axis is empty', async () => {
    const options = { tileShape: [2], axes: [1], blend: 'mean' };
    const strips = await collect(streamTiles(sourceOf(counting(0, 3)), options, identity));
    expectSame(
      strips.map(({ tensor }) => tensor),
      [counting(0, 2), counting(0, 1)],
    );
  });

  test('hands over strips that own their memory', async () => {
    const seen = [];
    const options = { tileShape: [4], overlap: 2, blend: 'linear' };
    for await (const { tensor } of streamTiles(new Float32Array(8).fill(3), options, identity)) {
      expect(tensor.data.buffer.byteLength).toBe(tensor.data.byteLength);
      seen.push(...tensor.data);
      tensor.data.fill(NaN);
    }
    expect(seen).toEqual(range(8).fill(3));
  });

  test('lets the model reuse its memory while the consumer holds a strip', async () => {
    const [data, seen] = [new Int32Array(4), []];
    const model = (batch) => (data.set(batch.data), { data, shape: [2, 2] });
    for await (const { tensor } of streamTiles(
      counting(8),
      { tileShape: [2], batchSize: 2 },
      model,
    )) {
      seen.push(...tensor.data);
      data.fill(-1);
    }
    expect(seen).toEqual(range(8));
  });

  test.each([
    [undefined, [3, 6, 9]],
    [2, [4, 6, 9]],
    [7, [7, 7, 9]],
  ])('with a batchSize of %p, has read %j tiles at each strip', async (batchSize, expected) => {
    const source = sourceOf(counting(3, 3));
    const read = jest.spyOn(source, 'read');
    const strips = streamTiles(source, { tileShape: [1, 1], batchSize }, identity);
    await nextTurn();
    expect(read).not.toHaveBeenCalled();
    for (const count of expected) {
      await strips.next();
      await nextTurn();
      expect(read).toHaveBeenCalledTimes(count);
    }
    expect(await strips.next()).toEqual({ done: true, value: undefined });
  });

  test.each([
    ['leaves the loop', async (strip) => strip],
    ['throws', () => Promise.reject(new Error('disk full'))],
  ])('stops when the consumer %s', async (_, consume) => {
    const model = jest.fn(identity);
    const strips = streamTiles(counting(3, 3), { tileShape: [1, 1] }, model);
    const loop = async () => {
      for await (const strip of strips) return await consume(strip);
    };
    await Promise.allSettled([loop()]);
    expect((await strips.next()).done).toBe(true);
    expect(model).toHaveBeenCalledTimes(3);
  });

  test.each([1, 9])(
    'yields nothing once the consumer aborts, in batches of %i',
    async (batchSize) => {
      const [controller, model] = [new AbortController(), jest.fn(identity)];
      const options = { tileShape: [1], batchSize, signal: controller.signal };
      const strips = streamTiles(counting(9), options, model);
      await strips.next();
      controller.abort('enough');
      expect(await rejectionOf(strips.next())).toBe('enough');
      expect(model).toHaveBeenCalledTimes(1);
    },
  );

  test.each(['crop', 'cosine', 'gaussian'])("starts on 2^40 elements with '%s'", async (blend) => {
    const read = ({ shape }) => new Uint8Array(shape[0] * shape[1]).fill(9);
    const options = { tileShape: [32, 64], overlap: 8, blend, lastTile: 'shift' };
    const { value } = await streamTiles(
      { shape: [2 ** 31 - 1, 512], read },
      options,
      identity,
    ).next();
    expectSame(value.tensor, {
      dtype: 'uint8',
      shape: [24, 512],
      data: read({ shape: [24, 512] }),
    });
  });

  test.each([
    ['out', counting(4), { out: new Int32Array(4) }, identity],
    ['overlap', counting(4), { overlap: 2 }, identity],
    ['outputScale', counting(4), { outputScale: 0.7 }, identity],
    ['padValue', counting(4), { padValue: 0.5 }, identity],
    ['callback', counting(4), {}, undefined],
    ['batchSize', counting(4), { batchSize: 0 }, identity],
    ['padBatch', counting(4), { padBatch: true }, identity],
    ['padBatch', counting(4), { batchSize: 2, padBatch: 1 }, identity],
    ['input.shape', { read: identity }, {}, identity],
    ['input.read', { shape: [4], read: 1 }, {}, identity],
    ['Variable', new Variable([1, 2]), {}, identity],
  ])('throws at the call, naming %s', (mention, input, options, callback) => {
    const call = () => streamTiles(input, { tileShape: [2], ...options }, callback);
    expectInvalid(call, 'streamTiles', mention);
  });
});

describe.each(Object.keys(RUNS))('%s', (name) => {
  const run = RUNS[name];
  const expectRefusal = async (promise, ...mentions) =>
    expectError(await rejectionOf(promise), 'INVALID_ARGUMENT', name, ...mentions);

  test('agrees with the reference with every option together', () => {
    const scenario = scenarios[name];
    return forSeeds(300, scenario, async (args) => {
      const actual = await scenario.run(library, ...args);
      scenario.compare(actual, await scenario.run(reference, ...args), args);
    });
  });

  describe('in batches', () => {
    async function eventsWith(padBatch) {
      const events = [];
      const options = { tileShape: [1], batchSize: 3, padBatch };
      options.onProgress = ({ done, total }) => {
        events.push(`${done} of ${total}`);
        return new Promise(() => {});
      };
      await run([5, 6, 7, 8], options, (batch, places) => {
        events.push([toArray(batch).flat(), places.map(({ index }) => index)].join(' at '));
        return batch;
      });
      return events;
    }

    test('makes the last one shorter, and reports after each without waiting', async () => {
      expect(await eventsWith(false)).toEqual(['5,6,7 at 0,1,2', '3 of 4', '8 at 3', '4 of 4']);
    });

    test('fills the last one with its last tile under padBatch', async () => {
      expect(await eventsWith(true)).toEqual(['5,6,7 at 0,1,2', '3 of 4', '8,8,8 at 3', '4 of 4']);
    });

    test.each([[counting(1, 2)], [counting(4)], [7]])('refuses the result %j for two', (result) =>
      expectRefusal(
        run(counting(4), { tileShape: [2], batchSize: 2 }, () => result),
        '2 results',
      ),
    );

    test('refuses one that is too large before any read', async () => {
      const source = { shape: [4], read: jest.fn() };
      const options = { tileShape: [2], batchSize: 2 ** 30, padBatch: true };
      expectError(
        await rejectionOf(run(source, options, identity)),
        'LIMIT_EXCEEDED',
        name,
        'batch',
      );
      expect(source.read).not.toHaveBeenCalled();
    });
  });

  describe('from a source', () => {
    test('reads only what a tile and its padding need, one box at a time', async () => {
      const source = {
        shape: [7],
        events: [],
        async read({ origin, shape }) {
          this.events.push(`${shape} at ${origin}`);
          await nextTurn();
          this.events.push('read');
          return new Uint8Array(shape[0]);
        },
      };
      await run(source, { tileShape: [5], margin: 1, pad: 'reflect', batchSize: 3 }, identity);
      expect(source.events).toEqual(['4 at 0', 'read', '5 at 2', 'read', '4 at 3', 'read']);
    });

    test('lets it reuse its memory, and change its box', async () => {
      const [data, model] = [new Int32Array(1), jest.fn(identity)];
      const read = ({ origin, shape }) => data.fill(origin.pop() + shape.pop());
      await run({ shape: [3], read }, { tileShape: [1], batchSize: 3 }, model);
      expect(toArray(model.mock.calls[0][0])).toEqual([[1], [2], [3]]);
    });

    test.each([
      ['another shape', () => counting(3, 2), '[2, 3]'],
      ['too few elements', () => counting(5), '[6]'],
      ['nothing', () => undefined, 'undefined'],
      ['another dtype', ({ origin }) => (origin[0] ? new Int8Array(6) : counting(6)), 'int32'],
    ])('refuses a read of %s', (_, read, mention) =>
      expectRefusal(run({ shape: [4, 3], read }, { tileShape: [2, 3] }, identity), 'read', mention),
    );
  });

  describe.each(['read', 'callback', 'onProgress'])('with trouble in the second %s', (where) => {
    /** Runs nine tiles in batches of two, and gives the rejection and what happened after it. */
    async function outcomeOf(trouble) {
      const [controller, events] = [new AbortController(), []];
      const spy = (kind, work) => (value) => {
        events.push(kind);
        const isSecond = kind === where && events.filter((event) => event === kind).length === 2;
        return (isSecond && (events.push('trouble'), trouble(controller))) || work(value);
      };
      const { shape, read } = sourceOf(counting(3, 3));
      const options = { tileShape: [1, 1], batchSize: 2, signal: controller.signal };
      options.onProgress = spy('onProgress', identity);
      const error = await rejectionOf(
        run({ shape, read: spy('read', read) }, options, spy('callback', identity)),
      );
      await nextTurn();
      return { error, last: events.at(-1) };
    }

    const failure = new RangeError('failed');
    const fail = () => {
      throw failure;
    };
    test.each([
      ['an error', fail],
      ['an abort', (controller) => controller.abort(failure)],
      [
        'an abort and no answer',
        (controller) => (controller.abort(failure), new Promise(() => {})),
      ],
      ...(where === 'onProgress' ? [] : [['a rejection', async () => fail()]]),
    ])('passes on %s, and starts nothing more', async (_, trouble) => {
      const { error, last } = await outcomeOf(trouble);
      expect(error).toBe(failure);
      expect(last).toBe('trouble');
    });
  });
});
