// Where Float16Array exists, ONNX Runtime holds float16 in it, and no longer as bits.
import { split, toArray } from 'tensorcut';

const { Tensor } = await import(process.argv[2]);
const tensor = new Tensor('float16', [0.5, -2], [2]);
const [, { dtype, data, shape }] = split(structuredClone(tensor), 2);
const back = new Tensor(dtype, data, shape);
console.log(JSON.stringify({ held: tensor.data.constructor.name, dtype, values: toArray(back) }));
