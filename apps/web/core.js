// The compiled C++. bundle.js supplies these two imports.

import createCore from "built/core.js";
import packedCode from "built/core.wasm.gz";
import { unpacked } from "./bytes.js";

export const startCore = async () => createCore({ wasmBinary: await unpacked(packedCode) });

/**
 * The C++ returns its failures; see values.hpp.
 * @template T
 * @param {T | Error} result
 */
export function checked(result) {
  if (result instanceof Error) throw result;
  return result;
}
