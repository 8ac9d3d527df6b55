// The viewer's page over a worker, with links that carry a pattern.

import "./connection.js";
import { element, textElement } from "../viewer/page/dom.js";
import { files, session, toast } from "../viewer/page/main.js";
import * as server from "../viewer/page/server.js";

/** Longer addresses are cut off by mail programs and forums. */
const LONGEST_LINK = 32_000;

/** Opens `#pattern=TEXT&generation=N`. */
async function followLink() {
  // Not as a form is read, since a typed + belongs to the rule or the number.
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  const [pattern, generation] = [fields.get("pattern"), fields.get("generation")];
  if (!pattern || !(await files.open(fields.get("name") ?? "link", pattern))) return;
  if (generation) await session.send("go", {}, generation);
}

async function copyLink() {
  await session.settled();
  const { text } = await server.exported("rle");
  const [name, pattern] = [element("name").textContent ?? "", text].map(encodeURIComponent);
  const link = `${location.href.split("#")[0]}#name=${name}&pattern=${pattern}`;
  if (link.length > LONGEST_LINK) throw new Error("this pattern is too large for a link; save it");
  await navigator.clipboard.writeText(link);
  toast.say("Copied a link to this generation.");
}

const button = Object.assign(textElement("button", "Link"), {
  id: "link",
  title: "Copy a link to this generation",
});
button.addEventListener("click", () => copyLink().catch((error) => toast.fail(error)));
element("save").after(button);
addEventListener("hashchange", followLink);
followLink();
