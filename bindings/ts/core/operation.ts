import { TensorcutError } from './errors.js';
import { Refusal } from './refusal.js';
import { openWindow } from './window.js';

/** Runs the body of the public function `name`. Errors from the caller's own code pass through. */
export function operation<Result>(name: string, body: () => Result): Result {
  try {
    // Some inputs need no kernel, but whether a runtime is supported must not depend on the input.
    openWindow();
    return body();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const options = 'cause' in error ? { cause: error.cause } : undefined;
    throw new TensorcutError(error.code, `${name}: ${error.message}`, options);
  }
}
