export interface ErrorData {
  code: string;
  path: string;
  message: string;
  span?: [number, number];
}

/**
 * Bad input. The module keeps working afterwards.
 *
 * It crosses `postMessage` and `JSON.stringify` with all its fields; `new KostkyError(data)` makes it one again.
 */
export class KostkyError extends Error {
  override readonly name = "KostkyError";
  /** What kind of error it is, such as `out-of-range`. */
  readonly code: string;
  /** The field, as in `fighters.1.dexterity`; empty if the error is about the whole input. */
  readonly path: string;
  /** For dice notation, the code points that it is about, counted without leading space. */
  readonly span: [number, number] | undefined;

  constructor({ code, path, message, span }: ErrorData) {
    super(message);
    this.code = code;
    this.path = path;
    this.span = span;
    // Cloning strips a native error of its own fields, but keeps those of an object that inherits from one.
    const stack = { value: this.stack, writable: true, configurable: true };
    return Object.assign(Object.create(new.target.prototype, { stack }) as KostkyError, this, { message });
  }
}
