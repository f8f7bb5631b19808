// A stand-in for a trained super-resolution model: one bilinear Resize. Like many trained models,
// it takes only one size of input.
import proto from 'onnx-proto';

const { AttributeProto, ModelProto, TensorProto } = proto.onnx;
const { FLOAT } = TensorProto.DataType;

export const TILE = 128;
const SCALE = 2;

function declareImage(name, side) {
  const dim = [1, 3, side, side].map((dimValue) => ({ dimValue }));
  return { name, type: { tensorType: { elemType: FLOAT, shape: { dim } } } };
}

/** The bytes of an ONNX model from `input` [1, 3, 128, 128] to `output` [1, 3, 256, 256]. */
export function buildModel() {
  const mode = {
    name: 'mode',
    type: AttributeProto.AttributeType.STRING,
    s: Buffer.from('linear'),
  };
  return ModelProto.encode({
    irVersion: 7,
    opsetImport: [{ version: 13 }],
    graph: {
      name: 'upscale',
      node: [
        { opType: 'Resize', input: ['input', '', 'scales'], output: ['output'], attribute: [mode] },
      ],
      initializer: [
        { name: 'scales', dataType: FLOAT, dims: [4], floatData: [1, 1, SCALE, SCALE] },
      ],
      input: [declareImage('input', TILE)],
      output: [declareImage('output', TILE * SCALE)],
    },
  }).finish();
}
