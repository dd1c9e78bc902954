import type { Status } from "./generated/types.js";

/** What every call throws when it fails. The message is the C library's `wg_error`. */
export class WaygateError extends Error {
  override name = "WaygateError";

  /** The kind of failure, such as "errorInvalid" or "errorNotFound". */
  readonly code: Status;

  constructor(code: Status, message: string) {
    super(message);
    this.code = code;
  }
}
