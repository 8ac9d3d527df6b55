const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {number} exponent */
const raised = (exponent) =>
  [...`${exponent}`].map((digit) => SUPERSCRIPTS[Number(digit)]).join("");

/**
 * "1,234,567", or "1.234×10³⁰" beyond `mostDigits`.
 * @param {bigint | string} count
 */
export function formatCount(count, mostDigits = 12) {
  const value = BigInt(count);
  const digits = `${value < 0n ? -value : value}`;
  if (digits.length <= mostDigits) return value.toLocaleString("en");
  const mantissa = Number(`${digits[0]}.${digits.slice(1, 4)}`);
  return `${value < 0n ? "-" : ""}${mantissa}×10${raised(digits.length - 1)}`;
}

/**
 * The last digits of a count that formatCount() rounds, since those show each step.
 * @param {string} count
 */
export const formatTail = (count) =>
  count.length > 12 ? `…${count.slice(-6, -3)},${count.slice(-3)}` : "";

/** @param {number} seconds */
export function formatAge(seconds) {
  const units = /** @type {const} */ ([
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ]);
  const unit = units.find(([, length]) => seconds >= length);
  if (!unit) return "just now";
  return new Intl.RelativeTimeFormat("en").format(-Math.floor(seconds / unit[1]), unit[0]);
}

/**
 * With every digit, or at least the last ones, since those tell neighbours apart.
 * @param {bigint} value
 */
export function formatCoordinate(value) {
  const whole = value.toLocaleString("en");
  return whole.length <= 56 ? whole : `${formatCount(value)}, ending in ${whole.slice(-11)}`;
}

/** @param {import("./server.js").Box} box */
export const formatSize = ({ width, height }) =>
  `${formatCount(width, 7)} × ${formatCount(height, 7)}`;

/** @param {number} rate Generations a second. */
export function formatRate(rate) {
  if (rate >= 1e15) return `${rate.toExponential(1).replace("+", "")} gen/s`;
  return `${rate.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 2 })} gen/s`;
}

/** @param {number} zoom log2 of the pixels that a cell takes. */
export function formatScale(zoom) {
  if (zoom < -13.5) return `1:2${raised(Math.round(-zoom))}`;
  const ratio = 2 ** Math.abs(zoom);
  const text = ratio < 10 ? Number(ratio.toFixed(1)) : Math.round(ratio);
  return zoom >= 0 ? `${text}:1` : `1:${text}`;
}

/** @param {import("./server.js").State["speed"]} speed */
export function formatSpeed({ level, doubling, step }) {
  if (level === doubling) return `Doubling steps: 2${raised(BigInt(step).toString(2).length - 1)}`;
  const count = level < 0 ? `${Math.round(60 * 2 ** level)}` : formatCount(step);
  return `${count} generation${count === "1" ? "" : "s"} a ${level < 0 ? "second" : "frame"}`;
}
