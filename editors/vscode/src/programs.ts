// Finding and running other programs, never through a shell.
import { spawn } from "node:child_process";
import { access, constants } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import * as vscode from "vscode";

export const WINDOWS = process.platform === "win32";

/** An executable's full path, and the arguments that always follow it. */
export type Program = readonly [string, ...string[]];

export interface Result {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  cwd: string;
  input?: string;
  token?: vscode.CancellationToken;
  onOutput?: (text: string) => void;
}

export async function isExecutable(file: string): Promise<boolean> {
  return access(file, constants.X_OK).then(
    () => true,
    () => false,
  );
}

export async function findProgram(name: string): Promise<string | undefined> {
  // An editor started from the desktop often lacks the folders that installers use.
  const usual = WINDOWS ? [] : ["/opt/homebrew/bin", "/usr/local/bin"];
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  for (const folder of [...folders, path.join(homedir(), ".local", "bin"), ...usual]) {
    const file = path.join(folder, WINDOWS ? `${name}.exe` : name);
    // A relative entry could stand for the workspace.
    if (path.isAbsolute(folder) && (await isExecutable(file))) return file;
  }
  return undefined;
}

export function run([file, ...args]: Program, options: RunOptions): Promise<Result> {
  const { cwd, input, token, onOutput } = options;
  return new Promise((resolve, reject) => {
    if (token?.isCancellationRequested) throw new vscode.CancellationError();
    const child = spawn(file, args, { cwd, windowsHide: true });
    const cancellation = token?.onCancellationRequested(() => child.kill());
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text: string) => {
        output[stream] += text;
        onOutput?.(text);
      });
    }
    // A program that fails before it reads its input says why on stderr.
    child.stdin.on("error", () => undefined).end(input);
    child.on("error", reject).on("close", (status) => {
      cancellation?.dispose();
      if (token?.isCancellationRequested) reject(new vscode.CancellationError());
      else resolve({ status, ...output });
    });
  });
}

/** Shows a job's progress, with a button that cancels it. */
export function cancellable<T>(
  title: string,
  job: (token: vscode.CancellationToken) => Promise<T>,
): Thenable<T> {
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (_, token) => job(token));
}

export function failure({ stderr, status }: Result): Error {
  const lastLine = stderr.trim().split("\n").at(-1);
  return new Error(lastLine?.replace(/^error: /i, "") || `It ended with status ${String(status)}.`);
}
