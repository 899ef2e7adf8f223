import * as vscode from "vscode";
import { requireDraft } from "./drafts";
import type { Excerpt, Original } from "./protocol";
import type { Server } from "./server";

/** Opens the source beside the draft, with the words that they share picked out in both. */
export class Comparison implements vscode.Disposable {
  private shown?: vscode.Disposable;

  constructor(private readonly server: Server) {}

  async show(): Promise<void> {
    const draft = requireDraft();
    const { line, character } = draft.selection.active;
    const original = await this.server.execute<Original | null>("ownwords.original", {
      uri: draft.document.uri.toString(),
      position: { line, character },
    });
    if (!original) {
      void vscode.window.showInformationMessage("This draft has no marks to compare.");
      return;
    }
    const { start } = rangeOf(original.source);
    const source = await vscode.window.showTextDocument(vscode.Uri.parse(original.source.uri), {
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
      selection: new vscode.Range(start, start),
    });
    this.dispose();
    this.shown = vscode.Disposable.from(
      highlight(draft, original.draft),
      highlight(source, original.source),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document === draft.document) this.dispose();
      }),
      vscode.window.onDidChangeVisibleTextEditors((editors) => {
        if (!editors.includes(source)) this.dispose();
      }),
    );
  }

  dispose(): void {
    this.shown?.dispose();
    this.shown = undefined;
  }
}

function highlight(editor: vscode.TextEditor, excerpt: Excerpt): vscode.TextEditorDecorationType {
  const decoration = vscode.window.createTextEditorDecorationType({
    backgroundColor: "#ffc80055",
  });
  editor.setDecorations(decoration, sharedWords(editor.document, excerpt));
  editor.revealRange(rangeOf(excerpt), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  return decoration;
}

/** The excerpt's text has lost its markup, so its words are found again, in order, in the file. */
function sharedWords(document: vscode.TextDocument, excerpt: Excerpt): vscode.Range[] {
  const range = rangeOf(excerpt);
  const [typed, base] = [document.getText(range), document.offsetAt(range.start)];
  const ranges = [];
  let cursor = 0;
  for (const { 0: word, index } of excerpt.text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)) {
    const at = typed.indexOf(word, cursor);
    if (at < 0) continue;
    cursor = at + word.length;
    const offset = Array.from(excerpt.text.slice(0, index)).length;
    if (excerpt.shared.some(([start, end]) => start <= offset && offset < end)) {
      ranges.push(
        new vscode.Range(document.positionAt(base + at), document.positionAt(base + cursor)),
      );
    }
  }
  return ranges;
}

function rangeOf({ range: { start, end } }: Excerpt): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
