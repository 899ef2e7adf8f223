import path from "node:path";
import * as vscode from "vscode";
import { requireDraft } from "./drafts";
import { failure } from "./programs";
import type { Server } from "./server";

/** The page of `ownwords check --format html`, in a panel beside the draft. */
export class Report implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private draft?: vscode.Uri;

  constructor(private readonly server: Server) {}

  async show(): Promise<void> {
    const { document } = requireDraft();
    if (!document.isUntitled && document.isDirty && !(await document.save())) return;
    const result = await this.server.commandLine(
      "Writing the report",
      ["check", "--format", "html", "--", document.isUntitled ? "-" : document.fileName],
      document.isUntitled ? document.getText() : undefined,
    );
    // The status is not 0 when there are findings or unread sources, which the page shows.
    if (!result.stdout) throw failure(result);
    const panel = (this.panel ??= this.createPanel());
    panel.title = `Report on ${path.basename(document.fileName)}`;
    panel.webview.html = result.stdout;
    panel.reveal();
    this.draft = document.uri;
  }

  async save(): Promise<void> {
    if (!this.panel || !this.draft) return;
    const page = Buffer.from(this.panel.webview.html);
    const { dir, name } = path.parse(this.draft.fsPath);
    const file = await vscode.window.showSaveDialog({
      defaultUri: dir ? vscode.Uri.file(path.join(dir, `${name}-report.html`)) : undefined,
      filters: { "Web page": ["html"] },
    });
    if (file) await vscode.workspace.fs.writeFile(file, page);
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private createPanel(): vscode.WebviewPanel {
    const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
    const column = vscode.ViewColumn.Beside;
    const panel = vscode.window.createWebviewPanel("ownwords.report", "Report", column, options);
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }
}
