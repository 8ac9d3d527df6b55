/** As the library allows a file: so many bytes, and so many more for each packed one. */
const UNPACKED_BYTES = 100 * 2 ** 20;
const UNPACKED_PER_PACKED_BYTE = 100;

/**
 * @param {Uint8Array<ArrayBuffer>} packed
 * @param {number} limit
 */
async function gunzipped(packed, limit) {
  let size = 0;
  const guard = new TransformStream({
    transform(piece, output) {
      size += piece.length;
      if (size > limit) throw new RangeError("too large");
      output.enqueue(piece);
    },
  });
  try {
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream.pipeThrough(guard)).arrayBuffer());
  } catch {
    throw new Error(
      size > limit
        ? "the gzip data unpacks to far more than a pattern of its size would"
        : "the gzip data is damaged or truncated",
    );
  }
}

/**
 * The content of a file without its gzip, of which a web server may have added a second layer.
 * @param {Uint8Array<ArrayBuffer>} content
 */
export async function unpacked(content) {
  const limit = Math.min(UNPACKED_BYTES + UNPACKED_PER_PACKED_BYTE * content.length, 2 ** 30);
  let bytes = content;
  for (let layer = 0; layer < 2 && bytes[0] === 0x1f && bytes[1] === 0x8b; layer++) {
    bytes = await gunzipped(bytes, limit);
  }
  return bytes;
}
