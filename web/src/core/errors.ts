import type { Error as Code } from '../generated/c.js';

export type ErrorCode = Exclude<Code, 'none'>;

/** What every call throws. Its message gives the cause and the cure, and nothing was changed. */
export class GnomonError extends Error {
  override readonly name = 'GnomonError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function refuse(message: string): never {
  throw new GnomonError('invalid-argument', message);
}
