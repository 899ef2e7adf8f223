// Where the server comes from: the user's setting, a private copy, or the PATH.
import { mkdtemp, readdir, rm, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import { type Program, WINDOWS, failure, findProgram, isExecutable, run } from "./programs";
import { messageOf } from "./wording";

/** The wheel inside the extension, as package.mjs describes it. */
declare const WHEEL: { name: string; digest: string };

/** The file that says that an environment holds all of that wheel. */
const MARKER = `${WHEEL.digest}.installed`;
const PYTHONS = ["py", "python3.13", "python3.12", "python3.11", "python3", "python"];
const CAN_INSTALL = "import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 11))";

export class Installation {
  /** The extension's own folder, which no workspace controls. */
  readonly storage: string;
  private readonly dist: string;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
    this.dist = context.asAbsolutePath("dist");
  }

  async find(): Promise<Program | undefined> {
    const named = vscode.workspace.getConfiguration("ownwords").get<string>("path")?.trim();
    if (named) return [await namedProgram(named)];
    for (const environment of await this.environments()) {
      const python = pythonIn(environment);
      const complete = await stat(path.join(environment, MARKER)).catch(() => undefined);
      // Without `-I`, Python would import modules from the working folder.
      if (complete && (await isExecutable(python))) return [python, "-I", "-m", "ownwords"];
    }
    const onPath = await findProgram("ownwords");
    return onPath ? [onPath] : undefined;
  }

  async offer(): Promise<boolean> {
    const install = "Install";
    const answer = await vscode.window.showInformationMessage(
      "ownwords needs its server. Install a private copy? This downloads about 120 MB of " +
        "Python libraries. Your writing never leaves this machine.",
      install,
      "Not now",
    );
    return answer === install;
  }

  /** Each attempt has a new folder, so that an interrupted one, or another window's, does no harm. */
  async install(token: vscode.CancellationToken): Promise<void> {
    const environment = await mkdtemp(path.join(this.storage, "env-"));
    const onOutput = (text: string) => {
      this.log.info(text.trimEnd());
    };
    try {
      for (const step of await this.steps(environment)) {
        const result = await run(step, { cwd: this.storage, token, onOutput });
        if (result.status !== 0) throw failure(result);
      }
      await this.removeOtherVersions();
      await writeFile(path.join(environment, MARKER), "");
    } catch (error) {
      await rm(environment, { recursive: true, force: true, maxRetries: 3 });
      if (error instanceof vscode.CancellationError) throw error;
      throw new Error(`The server could not be installed. ${messageOf(error)}`, { cause: error });
    }
  }

  private async steps(environment: string): Promise<Program[]> {
    const wheel = path.join(this.dist, WHEEL.name);
    const target = pythonIn(environment);
    for (const name of PYTHONS) {
      const python = await findProgram(name);
      if (!python) continue;
      const { status } = await run([python, "-I", "-c", CAN_INSTALL], { cwd: this.storage });
      if (status !== 0) continue;
      return [
        [python, "-I", "-m", "venv", environment],
        [target, "-I", "-m", "pip", "install", "--prefer-binary", "--no-input", wheel],
      ];
    }
    const uv = await findProgram("uv");
    if (uv) {
      return [
        [uv, "venv", "--no-project", "--python", ">=3.11", environment],
        [uv, "pip", "install", "--compile-bytecode", "--python", target, wheel],
      ];
    }
    throw new Error(
      "It needs Python 3.11 or later (on Debian and Ubuntu, with python3-venv), or uv. " +
        "Install one, then restart VS Code.",
    );
  }

  private async removeOtherVersions(): Promise<void> {
    for (const environment of await this.environments()) {
      const names = await readdir(environment);
      if (names.some((name) => name.endsWith(".installed") && name !== MARKER)) {
        // On Windows this fails while another window runs it; the next installation tries again.
        await rm(environment, { recursive: true }).catch((error: unknown) => {
          this.log.warn(messageOf(error));
        });
      }
    }
  }

  private async environments(): Promise<string[]> {
    const names = await readdir(this.storage);
    return names.filter((name) => name.startsWith("env-")).map((n) => path.join(this.storage, n));
  }
}

async function namedProgram(named: string): Promise<string> {
  const file = named.replace(/^~(?=[\\/])/, homedir);
  if (path.isAbsolute(file) && (await isExecutable(file))) return file;
  throw new Error(`The setting ownwords.path is not the full path of a program: ${named}`);
}

function pythonIn(environment: string): string {
  return path.join(environment, WINDOWS ? "Scripts/python.exe" : "bin/python");
}
