import { TensorcutError } from 'tensorcut';

const CODES = ['INVALID_ARGUMENT', 'OUT_OF_RANGE', 'LIMIT_EXCEEDED', 'UNSUPPORTED'];

export const isRefusal = (error) => error instanceof TensorcutError && CODES.includes(error.code);

export async function outcomeOf(call) {
  try {
    return { result: await call() };
  } catch (error) {
    return { error };
  }
}
