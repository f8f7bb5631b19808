// Dataframes and databases. Each has its table loaded before the timing.

/** Arquero, on `columnsOf(...args)`. `query(table, aq)` is timed. */
export const arquero = (columnsOf, query, read) => ({
  runtimes: ['Node'],
  async prepare(...args) {
    const aq = await import('arquero');
    const table = aq.table(columnsOf(...args));
    return () => query(table, aq);
  },
  read,
});

/** DuckDB-Wasm on one thread, with `columnsOf(...args)` as the table `t`. It answers in Arrow. */
export const duckdb = (columnsOf, sql, read) => ({
  runtimes: ['Node'],
  async prepare(...args) {
    const require = (await import('node:module')).createRequire(import.meta.url);
    const { createDuckDB, VoidLogger, NODE_RUNTIME } = require('@duckdb/duckdb-wasm/blocking');
    const { tableFromArrays, tableToIPC } = await import('apache-arrow');
    const bundle = (name) => ({
      mainModule: require.resolve(`@duckdb/duckdb-wasm/dist/duckdb-${name}.wasm`),
    });
    const bundles = { mvp: bundle('mvp'), eh: bundle('eh') };
    const database = await createDuckDB(bundles, new VoidLogger(), NODE_RUNTIME);
    await database.instantiate();
    const connection = database.connect();
    const table = tableToIPC(tableFromArrays(columnsOf(...args)), 'stream');
    connection.insertArrowFromIPCStream(table, { name: 't' });
    return () => connection.query(sql);
  },
  read,
});
