/** Why a call was refused. */
export type ErrorCode = 'INVALID_ARGUMENT' | 'OUT_OF_RANGE' | 'LIMIT_EXCEEDED' | 'UNSUPPORTED';

/**
 * Every refusal of the library. The message starts with the function's name, and gives the
 * argument, the position, the value and what was expected.
 *
 * @example
 * ```js
 * try {
 *   dynamicPartition([1, 2], [0, 5], 2);
 * } catch (error) {
 *   if (!(error instanceof TensorcutError)) throw error;
 *   error.code; // => 'OUT_OF_RANGE'
 * }
 * ```
 * @category Tensors
 */
export class TensorcutError extends Error {
  override readonly name = 'TensorcutError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
