import * as vscode from "vscode";
import { Comparison } from "./compare";
import { Consent } from "./consent";
import { isDraft } from "./drafts";
import { Installation } from "./installation";
import { answerQuestions, askQuestion } from "./questions";
import { Report } from "./report";
import { Server } from "./server";
import { addSources, offerSources, showUnread } from "./sources";
import { createStatusBar, showMenu } from "./statusBar";
import { messageOf, plain } from "./wording";

let stopServer: (() => Promise<void>) | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("ownwords", { log: true });
  const consent = new Consent(context.workspaceState);
  const server = new Server(new Installation(context, log), consent, log);
  const comparison = new Comparison(server);
  const report = new Report(server);
  stopServer = () => server.stop();

  const commands: Record<string, () => unknown> = {
    addSources: () => addSources(server, consent),
    answerQuestions: () => answerQuestions(server),
    askQuestion: () => askQuestion(server),
    compare: () => comparison.show(),
    downloadModels: () => server.execute("ownwords.download"),
    restart: () => consent.forgetRefusals().then(() => server.restart()),
    saveReport: () => report.save(),
    showLog: () => {
      log.show();
    },
    showMenu,
    showReport: () => report.show(),
    showUnread: () => showUnread(server),
    updateIndex: () => server.execute("ownwords.reindex"),
  };
  const restart = reporting(() => server.restart());
  context.subscriptions.push(
    log,
    comparison,
    report,
    createStatusBar(server),
    ...Object.entries(commands).map(([name, command]) =>
      vscode.commands.registerCommand(`ownwords.${name}`, reporting(command)),
    ),
    server.onDidChange(reporting(() => offerSources(server, context.workspaceState))),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.state !== "stopped" && restart()),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("ownwords.path") && restart(),
    ),
    onFirstDraft(reporting(() => server.start())),
  );
}

export async function deactivate(): Promise<void> {
  await stopServer?.();
}

/** Any file of an unknown kind activates the extension, but only a draft is worth a server. */
function onFirstDraft(action: () => unknown): vscode.Disposable {
  const check = () => {
    if (!vscode.window.visibleTextEditors.some(({ document }) => isDraft(document))) return;
    listener.dispose();
    action();
  };
  const listener = vscode.window.onDidChangeVisibleTextEditors(check);
  check();
  return listener;
}

/** Wraps an action so that its failure reaches the user as a message. */
function reporting(action: () => unknown): () => Promise<void> {
  return async () => {
    try {
      await action();
    } catch (error) {
      if (error instanceof vscode.CancellationError) return;
      void vscode.window
        .showErrorMessage(`ownwords: ${plain(messageOf(error))}`, "Show the log")
        .then((answer) => answer && vscode.commands.executeCommand("ownwords.showLog"));
    }
  };
}
