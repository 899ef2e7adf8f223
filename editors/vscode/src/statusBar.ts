import * as vscode from "vscode";
import { draftInView } from "./drafts";
import type { Project } from "./protocol";
import type { Server } from "./server";
import { count } from "./wording";

interface Appearance {
  icon: string;
  text: string;
  tooltip: string;
  /** What a click does, where one step would put things right. */
  command?: string;
  warns?: boolean;
}

export function createStatusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 100);
  item.name = "ownwords";
  const refresh = () => {
    const draft = draftInView()?.document.uri.toString();
    const marks = draft && server.status?.marks[draft];
    void vscode.commands.executeCommand("setContext", "ownwords.hasMarks", Boolean(marks));
    if (!draft) {
      item.hide();
      return;
    }
    const { icon, text, tooltip, command, warns } = appearance(server.state, draft);
    item.text = `$(${icon}) ownwords: ${text}`;
    item.tooltip = tooltip;
    item.command = command ?? "ownwords.showMenu";
    item.backgroundColor = warns
      ? new vscode.ThemeColor("statusBarItem.warningBackground")
      : undefined;
    item.show();
  };
  refresh();
  return vscode.Disposable.from(
    item,
    server.onDidChange(refresh),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.window.onDidChangeVisibleTextEditors(refresh),
  );
}

/** Lists the commands, as the palette does for someone who knows what to look for. */
export async function showMenu(): Promise<void> {
  await vscode.commands.executeCommand("workbench.action.quickOpen", ">ownwords: ");
}

function appearance(state: Server["state"], draft: string): Appearance {
  if (state === "stopped") {
    const tooltip = "Nothing is being checked. Click to start the server.";
    return { icon: "circle-slash", text: "off", tooltip, command: "ownwords.restart" };
  }
  if (typeof state === "string") return busy(state);
  if (state.indexing) {
    const { done, total } = state.indexing;
    return busy(total ? `indexing ${done} of ${total}` : "indexing");
  }
  const project = state.projects.find(({ drafts }) => drafts.includes(draft));
  const marks = state.marks[draft];
  if (project?.library.length === 0 && !project.error) {
    const tooltip = "Click to choose the folder that holds what you read.";
    return { icon: "folder", text: "no sources", tooltip, command: "ownwords.addSources" };
  }
  if (project?.error && project.unread.length === 0) {
    const text = marks ? `${count(marks, "mark")}, and a problem` : "problem";
    return { icon: "error", text, tooltip: project.error, warns: true };
  }
  return project && marks !== undefined ? checked(project, marks) : busy("checking");
}

function busy(text: string): Appearance {
  return { icon: "sync~spin", text, tooltip: "The marks are not complete yet." };
}

function checked({ sources, unread }: Project, marks: number): Appearance {
  const text = count(marks, "mark");
  const tooltip = `Compared with ${count(sources, "source")}.`;
  if (unread.length === 0) return { icon: marks ? "quote" : "check", text, tooltip };
  return {
    icon: "warning",
    text: `${text}, ${count(unread.length, "source")} unread`,
    tooltip: `${tooltip} Click to see what could not be read.`,
    command: "ownwords.showUnread",
    warns: true,
  };
}
