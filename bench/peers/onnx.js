// ONNX Runtime Web on one thread. Each session holds one operator and is made before the timing.

const OPSET = 12; // The last in which Split takes its sizes as an attribute.

const typeOf = (data) => (data instanceof Uint8Array ? 'uint8' : 'float32');

async function prepareOperator(opType, inputs, outputCount, { axis, sizes }) {
  const ort = await import('onnxruntime-web');
  const { onnx } = (await import('onnx-proto')).default;
  ort.env.wasm.numThreads = 1;
  if (globalThis.document) ort.env.wasm.wasmPaths = '/node_modules/onnxruntime-web/dist/';

  const { INT, INTS } = onnx.AttributeProto.AttributeType;
  const { UINT8, FLOAT } = onnx.TensorProto.DataType;
  const type = typeOf(inputs[0].data);
  const elemType = type === 'uint8' ? UINT8 : FLOAT;
  const declare = (name) => ({ name, type: { tensorType: { elemType } } });
  const input = inputs.map((_, i) => `in${i}`);
  const output = Array.from({ length: outputCount }, (_, i) => `out${i}`);
  const attribute = [{ name: 'axis', type: INT, i: axis }];
  if (sizes) attribute.push({ name: 'split', type: INTS, ints: sizes });

  const model = onnx.ModelProto.encode({
    irVersion: 7,
    opsetImport: [{ version: OPSET }],
    graph: {
      name: opType,
      node: [{ opType, input, output, attribute }],
      input: input.map(declare),
      output: output.map(declare),
    },
  }).finish();
  const session = await ort.InferenceSession.create(model);

  return async () => {
    const feeds = inputs.map(({ data, shape }, i) => [input[i], new ort.Tensor(type, data, shape)]);
    const results = await session.run(Object.fromEntries(feeds));
    return output.map((name) => results[name].data);
  };
}

export const split = {
  prepare: (value, sizes, axis) => prepareOperator('Split', [value], sizes.length, { axis, sizes }),
};

export const concat = {
  prepare: (values, axis) => prepareOperator('Concat', values, 1, { axis }),
};
