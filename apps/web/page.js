// The viewer's page over a worker, with links that carry a pattern.

import "./connection.js";
import { exportedAsFits, writeToClipboard } from "../viewer/page/clipboard.js";
import { element } from "../viewer/page/dom.js";
import { board, files, session, toast } from "../viewer/page/main.js";

/** Longer addresses are cut off by mail programs and forums. */
const LONGEST_LINK = 32_000;

/** Whether a link's jump is under way, after which its cells may be far from the camera. */
let isArriving = false;

function fitOnArrival() {
  if (!isArriving || session.state?.target) return;
  isArriving = false;
  board.fit();
}

/** Opens `#pattern=TEXT&generation=N`. */
async function followLink() {
  // Not as a form is read, since a typed + belongs to the rule or the number.
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const [pattern, generation] = [fields.get("pattern"), fields.get("generation")];
  if (!pattern) return;
  const name = fields.get("name") ?? (/^[\w-]{1,40}$/.test(pattern) ? pattern : "link");
  if (!(await files.open(name, pattern)) || !generation) return;
  await session.send("go", {}, generation);
  isArriving = true;
  fitOnArrival();
}

async function presentLink() {
  await session.settled();
  const { text } = await exportedAsFits(false);
  const [name, pattern] = [element("name").textContent ?? "", text].map(encodeURIComponent);
  const link = `${location.href.split("#")[0]}#name=${name}&pattern=${pattern}`;
  if (link.length > LONGEST_LINK) throw new Error("this pattern is too large for a link; save it");
  return link;
}

async function copyLink() {
  const link = presentLink();
  const written = writeToClipboard(link);
  // The link's own failure says more than the clipboard's.
  await Promise.allSettled([written]);
  await link;
  await written;
  toast.say("Copied a link to this generation.");
}

element("link").hidden = false;
element("link").addEventListener("click", () => copyLink().catch((error) => toast.fail(error)));
session.listen(fitOnArrival);
addEventListener("hashchange", followLink);
followLink();
