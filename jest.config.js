export default {
  testMatch: ['<rootDir>/tests/**/*.test.js'],
  // These have their own commands, since they need browsers or other runtimes.
  testPathIgnorePatterns: ['/node_modules/', '<rootDir>/tests/(browser|package|spark)/'],
  transform: { '\\.[jt]s$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  moduleNameMapper: {
    '^tensorcut$': '<rootDir>/bindings/ts/index.ts',
    '^tensorcut/tfjs$': '<rootDir>/bindings/ts/tfjs.ts',
    // TypeScript sources import each other by the names they have once compiled.
    '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1.ts'],
  },
  modulePathIgnorePatterns: ['<rootDir>/(dist|build)/'],
  testTimeout: 120_000,
};
