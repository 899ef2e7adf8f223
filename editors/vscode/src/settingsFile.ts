import { type AST, parseTOML } from "toml-eslint-parser";

/** Replaces the text from `start` to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/**
 * Returns the edit of an ownwords.toml that adds a sources folder and keeps all else as it is.
 * `implied` are the folders that the project uses while it names none.
 */
export function addSource(settings: string, folder: string, implied: string[]): Edit {
  const value = parseTOML(settings).body[0].body.find(isSources)?.value;
  // Every JSON string is also a TOML string.
  const quoted = JSON.stringify(folder);
  if (!value) {
    const list = [...implied, folder].map((each) => JSON.stringify(each)).join(", ");
    return { start: 0, end: 0, text: `sources = [${list}]\n` };
  }
  const [start, end] = value.range;
  if (value.type !== "TOMLArray") {
    return { start, end, text: `[${settings.slice(start, end)}, ${quoted}]` };
  }
  const last = value.elements.at(-1)?.range[1];
  const at = last ?? start + 1;
  return { start: at, end: at, text: last ? `, ${quoted}` : quoted };
}

function isSources(node: AST.TOMLKeyValue | AST.TOMLTable): node is AST.TOMLKeyValue {
  const [key] = node.key.keys;
  const name = key?.type === "TOMLBare" ? key.name : key?.value;
  return node.type === "TOMLKeyValue" && name?.toLowerCase() === "sources";
}
