import { mkdir } from "node:fs/promises";
import * as vscode from "vscode";
import {
  ExecuteCommandRequest,
  LanguageClient,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import type { Consent } from "./consent";
import { DRAFTS, draftInView } from "./drafts";
import type { Installation } from "./installation";
import { type Program, type Result, cancellable, run } from "./programs";
import * as protocol from "./protocol";
import { plain } from "./wording";

interface Running {
  client: LanguageClient;
  program: Program;
}

/** The language server's life, and the command line of the same installation. */
export class Server {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  state: "stopped" | "installing" | "starting" | protocol.Status = "stopped";
  private running: Promise<Running | undefined> = Promise.resolve(undefined);

  constructor(
    private readonly installation: Installation,
    private readonly consent: Consent,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  get status(): protocol.Status | undefined {
    return typeof this.state === "string" ? undefined : this.state;
  }

  /** Starts the server unless it runs already. Does nothing if the user declines to install it. */
  async start(): Promise<Running | undefined> {
    const started = await this.next(async (running) => running ?? this.launch());
    // The offer may go unanswered for ever, so it holds nothing else up.
    if (started ?? !(await this.installation.offer())) return started;
    return this.next(async (running) => running ?? this.install());
  }

  async restart(): Promise<void> {
    void this.stop();
    await this.start();
  }

  async stop(): Promise<void> {
    await this.next(async (running) => {
      // A server that has crashed or hangs cannot stop politely; the client then ends it.
      await running?.client.dispose().catch(() => undefined);
      return undefined;
    });
  }

  async execute<T>(command: string, ...args: unknown[]): Promise<T> {
    const { client } = await this.require();
    return (await client.sendRequest(ExecuteCommandRequest.type, {
      command,
      arguments: args,
    })) as T;
  }

  /** The project of a file or folder: by default, of the draft in view or else of the workspace. */
  async project(uri = currentPlace()): Promise<protocol.Project | undefined> {
    return uri && this.execute<protocol.Project>("ownwords.project", { uri: uri.toString() });
  }

  /** Runs `ownwords` with the settings of the project in view, if the user lets it read them. */
  async commandLine(title: string, args: string[], input?: string): Promise<Result> {
    if (!vscode.workspace.isTrusted) throw new Error("This command needs a trusted workspace.");
    const { program } = await this.require();
    const project = await this.project();
    if (project && !(await this.consent.confirm(project.outside))) {
      throw new Error(
        "This project reads outside the workspace, which you refused. " +
          "To be asked again, restart the server.",
      );
    }
    const cwd = project?.root ?? this.installation.storage;
    return cancellable(title, (token) => run([...program, ...args], { cwd, input, token }));
  }

  private async require(): Promise<Running> {
    const running = await this.start();
    if (!running) throw new vscode.CancellationError();
    return running;
  }

  /** Starts and stops take turns, so that there are never two servers. */
  private next(step: (running?: Running) => Promise<Running | undefined>) {
    this.running = this.running.catch(() => undefined).then(step);
    return this.running;
  }

  private async install(): Promise<Running | undefined> {
    this.show("installing");
    try {
      await cancellable("Installing the ownwords server", (token) =>
        this.installation.install(token),
      );
    } finally {
      this.show("stopped");
    }
    return this.launch();
  }

  private async launch(): Promise<Running | undefined> {
    await mkdir(this.installation.storage, { recursive: true });
    const program = await this.installation.find();
    if (!program) return undefined;
    const client = this.connect(program);
    await client.start();
    return { client, program };
  }

  private connect([command, ...args]: Program): LanguageClient {
    const client = new LanguageClient(
      "ownwords",
      { command, args: [...args, "serve"], options: { cwd: this.installation.storage } },
      {
        documentSelector: DRAFTS,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          handleDiagnostics(uri, diagnostics, next) {
            diagnostics.forEach(shortenLink);
            next(uri, diagnostics);
          },
        },
        initializationOptions: {
          trusted: vscode.workspace.isTrusted,
          status: true,
          chooses: true,
          confirmOutside: true,
          offersLibrary: true,
        },
      },
    );
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.show({ indexing: null, projects: [], marks: {} });
      else this.show(newState === State.Starting ? "starting" : "stopped");
    });
    client.onNotification(protocol.status, (status) => {
      this.show(status);
    });
    client.onRequest(protocol.confirmOutside, ({ paths }) => this.consent.confirm(paths));
    client.onRequest(protocol.choose, async ({ title, choices }) => {
      const items = choices.map((choice, index) => ({ label: plain(choice), index }));
      return (await vscode.window.showQuickPick(items, { title }))?.index ?? null;
    });
    return client;
  }

  private show(state: Server["state"]): void {
    this.state = state;
    this.changed.fire();
  }
}

/** VS Code shows related information above our hover, where the original would then stand twice. */
function shortenLink({ code, relatedInformation = [] }: vscode.Diagnostic): void {
  if (code === "not-checked") return;
  for (const related of relatedInformation) related.message = "the original";
}

function currentPlace(): vscode.Uri | undefined {
  return draftInView()?.document.uri ?? vscode.workspace.workspaceFolders?.[0]?.uri;
}
