// A worker in the middle of a step gets no messages, and shared memory needs special headers. But
// it can read a blob's address at any time, which fails once its owner has revoked that address.

/** @returns {string} A bell that has not rung. */
export const newBell = () => URL.createObjectURL(new Blob());

/** @param {string} bell */
export const ring = (bell) => URL.revokeObjectURL(bell);

/** @param {string} bell Only a worker may ask. */
export function hasRung(bell) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", bell, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
