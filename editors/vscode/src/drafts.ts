import * as vscode from "vscode";

const LANGUAGES = "markdown quarto rmd latex tex typst restructuredtext org html".split(" ");
const SUFFIXES = "txt text md markdown mdown mkd qmd rmd tex ltx latex typ rst org html htm xhtml";

// VS Code calls every file that it does not know plain text, so those are chosen by suffix.
const anyCase = SUFFIXES.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

/** The server writes a source's text to such a file, for go-to-definition to open. */
const EXTRACTED_TEXT = /[\\/]\d+[\\/][^\\/]+\.(pdf|docx|odt|epub|rtf)\.txt$/i;

export const DRAFTS = [
  { scheme: "file", pattern: `**/*.{${anyCase.replaceAll(" ", ",")}}` },
  ...LANGUAGES.map((language) => ({ scheme: "file", language })),
  ...[...LANGUAGES, "plaintext"].map((language) => ({ scheme: "untitled", language })),
];

export function isDraft(document: vscode.TextDocument): boolean {
  return vscode.languages.match(DRAFTS, document) > 0 && !EXTRACTED_TEXT.test(document.fileName);
}

/** The draft that has the focus, or else one that is in view. */
export function draftInView(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find((each) => each && isDraft(each.document));
}

export function requireDraft(): vscode.TextEditor {
  const editor = draftInView();
  if (!editor) throw new Error("Open a draft first.");
  return editor;
}
