import { bucketize } from 'tensorcut';

export default {
  test() {
    try {
      console.log(JSON.stringify([...bucketize([1, 3], [2]).data]));
    } catch ({ code, message }) {
      console.log(JSON.stringify({ code, message }));
    }
  },
};
