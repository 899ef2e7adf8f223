import * as vscode from "vscode";
import { draftInView } from "./drafts";
import type { Status } from "./protocol";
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
    const marks = draft === undefined ? undefined : server.status?.marks[draft];
    const { icon, text, tooltip, command, warns } = appearance(server.state, marks);
    item.text = `$(${icon}) ownwords: ${text}`;
    item.tooltip = tooltip;
    item.command = command ?? "ownwords.showMenu";
    item.backgroundColor = warns
      ? new vscode.ThemeColor("statusBarItem.warningBackground")
      : undefined;
    if (draft) item.show();
    else item.hide();
    void vscode.commands.executeCommand("setContext", "ownwords.hasMarks", Boolean(marks));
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

function appearance(state: Server["state"], marks: number | undefined): Appearance {
  if (state === "stopped") {
    const tooltip = "Nothing is being checked. Click to start the server.";
    return { icon: "circle-slash", text: "off", tooltip, command: "ownwords.restart" };
  }
  if (typeof state === "string") return busy(state);
  if (state.indexing) return busy(`indexing ${state.indexing.done} of ${state.indexing.total}`);
  const broken = state.projects.find((project) => project.error);
  if (state.projects.length > 0 && state.projects.every(({ library }) => library.length === 0)) {
    const tooltip = broken?.error ?? "Click to choose the folder that holds what you read.";
    return { icon: "folder", text: "no sources", tooltip, command: "ownwords.addSources" };
  }
  if (broken?.error) {
    const text = marks ? `${count(marks, "mark")}, 1 problem` : "problem";
    return { icon: "error", text, tooltip: broken.error, warns: true };
  }
  return marks === undefined ? busy("checking") : checked(state, marks);
}

function busy(text: string): Appearance {
  return { icon: "sync~spin", text, tooltip: "The marks are not complete yet." };
}

function checked({ projects }: Status, marks: number): Appearance {
  const read = projects.reduce((sum, project) => sum + project.sources, 0);
  const unread = projects.flatMap((project) => project.unread).length;
  const text = count(marks, "mark");
  const tooltip = `Compared with ${count(read, "source")}.`;
  if (unread === 0) return { icon: marks ? "quote" : "check", text, tooltip };
  return {
    icon: "warning",
    text: `${text}, ${count(unread, "source")} unread`,
    tooltip: `${tooltip} Click to see what could not be read.`,
    command: "ownwords.showUnread",
    warns: true,
  };
}
