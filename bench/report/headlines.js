/** The cases that the manual shows, each under a name for readers. */
const HEADLINES = {
  'bucketize, 255 boundaries': 'bucketize, 255 boundaries',
};

/** For each headline, `resultIn(runtime, mode)`: its result at the case's own size, if it has one. */
export function headlinesOf({ results }) {
  return Object.entries(HEADLINES).map(([label, name]) => {
    const own = results.filter((result) => result.name === name && result.isOwnSize);
    if (own.length === 0) throw new Error(`The results lack "${name}".`);
    const resultIn = (runtime, mode) =>
      own.find((result) => result.runtime === runtime && result.mode === mode);
    return { label, resultIn };
  });
}
