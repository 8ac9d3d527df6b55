// A file's comments are broken into lines for an editor's width, which is not the panel's.

/** Lines that are shorter than this were ended on purpose. */
const SHORTEST_WRAPPED = 45;

/** @param {string} line A table or a picture, whose spacing matters. */
const isLaidOut = (line) => /\S {3,}\S|\t/.test(line) || !/\p{L}/u.test(line);

/** @param {string} line An item of a list, a field such as `Author:`, or an address. */
const startsAfresh = (line) => /^\s*([-*•]\s|\d+[.)]\s|\p{Lu}\p{L}*:\s|https?:|www\.)/u.test(line);

/**
 * Joins the lines of each paragraph.
 * @param {string[]} lines
 */
export function reflowed(lines) {
  const pieces = lines.map((line, index) => {
    if (index === 0) return line;
    const before = lines[index - 1];
    const goesOn = before.length >= SHORTEST_WRAPPED || /^\s*\p{Ll}/u.test(line);
    const joins = goesOn && !isLaidOut(before) && !isLaidOut(line) && !startsAfresh(line);
    return joins ? ` ${line.trim()}` : `\n${line}`;
  });
  return pieces.join("");
}
