// A stand-in for a trained land-cover network, with the same interface: one valid convolution,
// whose logits rank the classes by how near their colour is to the mean of 3 x 3 pixels.
import proto from 'onnx-proto';

const { AttributeProto, ModelProto, TensorProto } = proto.onnx;
const { FLOAT, UINT8 } = TensorProto.DataType;
const { INT, INTS } = AttributeProto.AttributeType;

export const CLASSES = [
  { name: 'water', colour: [38, 74, 122] },
  { name: 'sand', colour: [205, 188, 140] },
  { name: 'grass', colour: [118, 156, 78] },
  { name: 'forest', colour: [40, 88, 48] },
  { name: 'rock', colour: [124, 116, 110] },
  { name: 'snow', colour: [236, 238, 242] },
];

export const TILE = 128;
/** The pixels that the convolution takes off each side of a tile. */
export const MARGIN = 1;

function declare(name, elemType, lengths) {
  const dim = [{ dimParam: 'batch' }, ...lengths.map((dimValue) => ({ dimValue }))];
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}

/** The bytes of an ONNX model from uint8 `pixels` [n, 128, 128, 3] to `logits` [n, 6, 126, 126]. */
export function buildModel() {
  const [side, core] = [2 * MARGIN + 1, TILE - 2 * MARGIN];
  const kernel = CLASSES.flatMap(({ colour }) =>
    colour.flatMap((level) => Array(side ** 2).fill(level / side ** 2)),
  );
  const bias = CLASSES.map(({ colour }) => -(Math.hypot(...colour) ** 2) / 2);
  const step = (opType, input, output, ...attribute) => ({ opType, input, output, attribute });
  return ModelProto.encode({
    irVersion: 7,
    opsetImport: [{ version: 13 }],
    graph: {
      name: 'land cover',
      node: [
        step('Cast', ['pixels'], ['floats'], { name: 'to', type: INT, i: FLOAT }),
        step('Transpose', ['floats'], ['planes'], { name: 'perm', type: INTS, ints: [0, 3, 1, 2] }),
        step('Conv', ['planes', 'kernel', 'bias'], ['logits']),
      ],
      initializer: [
        {
          name: 'kernel',
          dataType: FLOAT,
          dims: [CLASSES.length, 3, side, side],
          floatData: kernel,
        },
        { name: 'bias', dataType: FLOAT, dims: [CLASSES.length], floatData: bias },
      ],
      input: [declare('pixels', UINT8, [TILE, TILE, 3])],
      output: [declare('logits', FLOAT, [CLASSES.length, core, core])],
    },
  }).finish();
}
