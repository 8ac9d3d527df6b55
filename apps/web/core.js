// The compiled C++. bundle.js supplies these two imports.

import createCore from "built/core.js";
import packedCode from "built/core.wasm.gz";

export async function startCore() {
  const code = new Blob([packedCode]).stream().pipeThrough(new DecompressionStream("gzip"));
  return createCore({ wasmBinary: new Uint8Array(await new Response(code).arrayBuffer()) });
}

/**
 * The C++ returns its failures; see values.hpp.
 * @template T
 * @param {T | Error} result
 */
export function checked(result) {
  if (result instanceof Error) throw result;
  return result;
}
