import { useEverything } from '../src/everything.js';

export default {
  test: () => console.log(JSON.stringify(useEverything())),
};
