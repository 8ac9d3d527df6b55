// The words of Identify's report, for those who are new to them.

/** @type {Record<string, string>} */
const TERMS = {
  mod: "Generations until it is itself again, if turns and flips count.",
  heat: "Cells that change in a generation, on average.",
  volatility: "The share of its cells that ever change; strictly, those with the full period.",
  rotor: "Cells that change.",
  stator: "Cells that are always alive.",
  rules: "The rules with the fewest and the most conditions in which it runs the same.",
  apgcode: "Its name in Catagolue, the census of objects.",
};

/** @type {Record<string, string>} By the start of the symmetry's name. */
const SYMMETRIES = {
  C1: "No symmetry.",
  C2: "The same after half a turn.",
  C4: "The same after a quarter turn.",
  D2: "The same in one mirror.",
  D4: "The same in two mirrors.",
  D8: "The same after every turn and flip.",
};

/**
 * @param {string} name Of a row of the report.
 * @param {string} value
 * @returns {string | undefined}
 */
export const meaningOf = (name, value) =>
  name === "symmetry" ? SYMMETRIES[value.slice(0, 2)] : TERMS[name];
