// Choosing sources folders, and seeing which sources could not be read.
import { realpath, writeFile } from "node:fs/promises";
import path from "node:path";
import * as vscode from "vscode";
import type { Consent } from "./consent";
import type { Project } from "./protocol";
import type { Server } from "./server";
import { addSource } from "./settingsFile";
import { count, plain } from "./wording";

const ASKED = "askedForSources";

/** Asks for a sources folder the first time that a draft in this workspace has none. */
export async function offerSources(server: Server, state: vscode.Memento): Promise<void> {
  const settings = vscode.workspace.getConfiguration("ownwords");
  const projects = server.status?.projects ?? [];
  const hasNone = projects.length > 0 && projects.every(({ library }) => library.length === 0);
  if (!hasNone || state.get(ASKED) || !settings.get("askForSources")) return;
  await state.update(ASKED, true);
  const [choose, never] = ["Choose a folder…", "Never ask"];
  const answer = await vscode.window.showInformationMessage(
    "Which folder holds your sources? ownwords compares your draft with what is in it.",
    choose,
    never,
  );
  if (answer === choose) await vscode.commands.executeCommand("ownwords.addSources");
  if (answer === never) await settings.update("askForSources", false, true);
}

export async function addSources(server: Server, consent: Consent): Promise<void> {
  const project = await server.project();
  if (!project) throw new Error("Open a folder or a draft first.");
  const home = await settingsFolder(project);
  const chosen = await chooseFolder(home, project.library);
  if (!chosen) return;
  const folder = await realpath(chosen);
  if (project.library.some((each) => path.relative(each, folder) === "")) return;
  // Choosing a folder is consent to read it.
  await consent.remember("allowed", [folder]);

  const file = project.settingsFile ?? path.join(home, "ownwords.toml");
  await writeFile(file, "", { flag: "a" });
  const document = await vscode.workspace.openTextDocument(file);
  const implied = project.library.map((each) => written(home, each));
  const { start, end, text } = addSource(document.getText(), written(home, folder), implied);
  const range = new vscode.Range(document.positionAt(start), document.positionAt(end));
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, range, text);
  if (!(await vscode.workspace.applyEdit(edit)) || !(await document.save())) {
    throw new Error(`Could not write ${file}.`);
  }
}

export async function showUnread(server: Server): Promise<void> {
  await server.start();
  const unread = server.status?.projects.flatMap((project) => project.unread) ?? [];
  if (unread.length === 0) {
    void vscode.window.showInformationMessage("No source is unread.");
    return;
  }
  const exclude = { label: "$(exclude) Exclude all of these from the sources" };
  const items = unread.map(({ path, reason }) => ({
    label: plain(vscode.workspace.asRelativePath(path)),
    detail: plain(reason),
    path,
  }));
  const title = `${count(unread.length, "source")} could not be read`;
  const item = await vscode.window.showQuickPick([...items, exclude], { title });
  if (item === exclude) await server.execute("ownwords.excludeUnread");
  else if (item && "path" in item && typeof item.path === "string") {
    await vscode.commands.executeCommand("revealInExplorer", vscode.Uri.file(item.path));
  }
}

/** A project's first settings go at the top of the workspace, where they serve all its drafts. */
async function settingsFolder(project: Project): Promise<string> {
  if (project.settingsFile || project.library.length > 0) return project.root;
  const top = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(project.root));
  return top ? realpath(top.uri.fsPath) : project.root;
}

/** Offers the folders that hold documents, those with most first, and a way to any other. */
async function chooseFolder(home: string, library: string[]): Promise<string | undefined> {
  const pattern = new vscode.RelativePattern(home, "**/*.{pdf,PDF,docx,odt,epub,rtf}");
  const counts = new Map<string, number>();
  for (const file of await vscode.workspace.findFiles(pattern, "**/{node_modules,.*}/**", 5000)) {
    const [first = ""] = path.relative(home, path.dirname(file.fsPath)).split(path.sep);
    const folder = path.join(home, first);
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  const items = [...counts]
    .filter(([folder]) => !library.includes(folder))
    .sort(([, left], [, right]) => right - left)
    .map(([folder, documents]) => ({
      label: `$(folder) ${folder === home ? "This folder" : plain(path.basename(folder))}`,
      description: count(documents, "document"),
      folder,
    }));
  const title = "Choose the folder that holds your sources";
  if (items.length > 0) {
    const other = { label: "$(folder-opened) Another folder…", folder: undefined };
    const item = await vscode.window.showQuickPick([...items, other], { title });
    if (item !== other) return item?.folder;
  }
  const chosen = await vscode.window.showOpenDialog({
    title,
    openLabel: "Use as sources",
    defaultUri: vscode.Uri.file(home),
    canSelectFiles: false,
    canSelectFolders: true,
  });
  return chosen?.[0]?.fsPath;
}

/** Relative inside the project, so that the settings survive a move; absolute outside it. */
function written(home: string, folder: string): string {
  const relative = path.relative(home, folder) || ".";
  const parts = (relative.split(path.sep)[0] === ".." ? folder : relative).split(path.sep);
  return parts.join("/").replace(/^~/, "./~");
}
