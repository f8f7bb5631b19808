export { bucketize } from './bucketize.js';
